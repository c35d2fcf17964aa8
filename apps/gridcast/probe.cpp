#include "engine/render/probe.hpp"

#include "base/json/values.hpp"
#include "console.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

Json& addTo(Json& json, const ProbeHit& hit) {
  if (hit.kind == SurfaceKind::Sprite) {
    json.add("sprite", hit.sprite);
  } else {
    json.add("cell", toJson(hit.cell)).add("face", nameOf(hit.face));
  }
  json.add("point", toJson(hit.point)).add("distance", hit.distance).add("depth", hit.depth);
  json.add("u", hit.u).add("height", hit.height).add("kind", nameOf(hit.kind));
  return hit.seeThrough ? json.add("see_through", true) : json;
}

Json toJson(std::span<const ProbeHit> hits) {
  Json list = Json::list();
  for (const ProbeHit& hit : hits) {
    Json json = Json::object();
    list.push(addTo(json, hit));
  }
  return list;
}

Json toJson(int number, const ProbedColumn& column) {
  Json json =
      Json::object({{"column", number}, {"angle", column.angle}, {"hit", !column.walls.empty()}});
  if (!column.walls.empty()) addTo(json, column.walls.front());
  if (column.walls.size() > 1) json.add("behind", toJson(std::span(column.walls).subspan(1)));
  if (!column.sprites.empty()) json.add("sprites", toJson(column.sprites));
  return json;
}

class Probe final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"probe", "Print what each column's ray hits, as JSON lines",
            "gridcast probe scenes/room.json --column 320"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back({"--column", "N", "Only this column, counted from 0",
                          [this](const std::string& value) { column_ = value; }});
    shot_.declare(parameters);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    const Scene scene = shot_.load(simd_);
    int first = 0;
    int last = scene.lens.resolution.width - 1;
    if (column_)
      first = last = blame({"--column"}, [&] { return parseInteger(*column_, 0, last); });
    const std::vector<ProbedColumn> columns = probe(scene.world, scene.lens, shot_.shotIn(scene));
    std::string text;
    for (int x = first; x <= last; ++x) text += toJson(x, columns[x]).line();
    printOut(text);
    return Exit::Success;
  }

 private:
  ShotArguments shot_;
  std::optional<std::string> column_;

  // Accepted so that one set of options serves every command, though nothing is painted.
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> probeCommand() { return std::make_unique<Probe>(); }

}  // namespace gridcast::internal::cli
