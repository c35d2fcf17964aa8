#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "codec/image_reader.hpp"
#include "compare/compare.hpp"
#include "console.hpp"
#include "formats/shot_writer.hpp"
#include "parameters.hpp"

namespace gridcast::cli {
namespace {

void addTo(Json& json, const Comparison& result) {
  json.add("result", nameOf(result.verdict)).add("pixels", result.pixels);
  json.add("max_delta", result.verdict == Verdict::SizeMismatch ? Json() : Json(result.maxDelta));
  json.add("bounds", result.bounds ? toJson(*result.bounds) : Json()).add("psnr", result.psnr);
  json.add("sizes", Json::list({toJson(result.sizeA), toJson(result.sizeB)}));
}

std::vector<fs::path> imagesUnder(const fs::path& folder) {
  constexpr auto kReadOnly = keyList(".gif", ".ppm", ".pgm", ".pnm", ".psd", ".hdr", ".pic");
  std::vector<fs::path> files = filesUnder(folder, FolderLinks::Follow);
  std::erase_if(files, [&](const fs::path& file) {
    return !imageFormatOf(file) &&
           std::find(kReadOnly.begin(), kReadOnly.end(), extensionOf(file)) == kReadOnly.end();
  });
  return files;
}

class Diff final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"diff", "Compare two images, or two folders of images",
            "gridcast diff golden/room.png room.png -o diff.png --json"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"A", "", "An image, or a folder", storeFile(sides_[0]), Parameter::Kind::Required},
         {"B", "", "Another", storeFile(sides_[1]), Parameter::Kind::Required},
         {"-o,--output", "OUT", "Write a picture of the difference; for folders, a folder of them",
          storeFile(out_)},
         flag("--json", "Print the result as JSON", json_),
         threadsParameter(threads_)});
    declareLimits(parameters, limits_);
  }

  Exit run() override {
    std::error_code error;
    const auto folders = std::count_if(sides_.begin(), sides_.end(), [&](const fs::path& side) {
      return fs::is_directory(side, error);
    });
    if (folders == 1)
      throw Error(
          fmt::format("only one of {} and {} is a folder; expected two images or two folders",
                      sides_[0].string(), sides_[1].string()));
    return folders == 2 ? diffFolders() : diffFiles();
  }

 private:
  using Sides = std::array<fs::path, 2>;
  enum class Draw { Always, IfDifferent };

  [[nodiscard]] Comparison diffPair(const Sides& files, const std::optional<fs::path>& out,
                                    Draw draw, const Threads& threads) const {
    if (out) refuseToOverwrite(*out, files);
    std::array<Image, 2> images;
    threads.forEach(2, [&](int side, int /*worker*/) { images[side] = readImage(files[side]); });
    Comparison result = compare(images[0], images[1], limits_);
    if (out && (draw == Draw::Always || result.verdict != Verdict::Same))
      writeImage(*out, diffPicture(images[0], result, limits_));
    result.marks = {};
    return result;
  }

  [[nodiscard]] std::string describe(const Comparison& result) const {
    return fmt::format("{}: {} ({})", nameOf(result.verdict), result.summary(), limits_.toString());
  }

  [[nodiscard]] Exit diffFiles() const {
    const bool pictureOnStdout = out_ && isStandardStream(*out_);
    if (pictureOnStdout && json_)
      throw Error("the picture and --json cannot both go to standard output");
    if (out_) refuseTerminal(*out_);
    const Comparison result = diffPair(sides_, out_, Draw::Always, threads_);
    Json json = Json::object();
    addTo(json, result);
    (pictureOnStdout ? printAside : printOut)(json_ ? json.add("limits", limits_.toString()).line()
                                                    : describe(result) + '\n');
    return result.verdict == Verdict::Same ? Exit::Success : Exit::Different;
  }

  [[nodiscard]] Exit diffFolders() const {
    if (out_ && (isWithin(sides_[0], *out_) || isWithin(sides_[1], *out_))) {
      throw Error(
          {out_->string()},
          "this output is also an input; choose a folder outside the two that are compared");
    }
    const std::array names{imagesUnder(sides_[0]), imagesUnder(sides_[1])};
    if (names[0].empty() && names[1].empty()) throw Error("neither folder holds an image");
    std::vector<fs::path> common;
    std::set_intersection(names[0].begin(), names[0].end(), names[1].begin(), names[1].end(),
                          std::back_inserter(common));
    std::vector<Comparison> results(common.size());
    std::vector<std::string> errors(common.size());
    threads_.forEach(static_cast<int>(common.size()), [&](int i, int /*worker*/) {
      const fs::path& name = common[i];
      const fs::path picture =
          extensionOf(name) == ".png" ? name : fs::path(name.string() + ".png");
      try {
        results[i] = diffPair({sides_[0] / name, sides_[1] / name},
                              out_ ? std::optional(*out_ / picture) : std::nullopt,
                              Draw::IfDifferent, Threads(1));
      } catch (const Error& error) {
        errors[i] = error.what();
      }
    });

    std::string text;
    Json files = Json::list();
    int different = 0;
    int unreadable = 0;
    for (std::size_t i = 0; i < common.size(); ++i) {
      Json file = Json::object({{"name", common[i].string()}});
      if (errors[i].empty()) {
        addTo(file, results[i]);
      } else {
        printError(errors[i]);
        file.add("result", "error").add("message", errors[i]);
        ++unreadable;
      }
      files.push(file);
      if (results[i].verdict == Verdict::Same) continue;
      text += fmt::format("{}: {}\n", printable(common[i].string()), describe(results[i]));
      ++different;
    }
    const std::size_t unmatched = names[0].size() + names[1].size() - 2 * common.size();
    const Exit exit = unreadable > 0                   ? Exit::Trouble
                      : different > 0 || unmatched > 0 ? Exit::Different
                                                       : Exit::Success;
    Json json = Json::object({{"result", exit == Exit::Success ? "same" : "different"},
                              {"files", files},
                              {"limits", limits_.toString()}});
    json.add("only_in_a", listUnmatched(sides_[0], names[0], common, text));
    json.add("only_in_b", listUnmatched(sides_[1], names[1], common, text));
    printOut(json_ ? json.line()
                   : fmt::format("{}{} same, {} different, {} unmatched ({})\n", text,
                                 common.size() - different - unreadable, different, unmatched,
                                 limits_.toString()));
    return exit;
  }

  static Json listUnmatched(const fs::path& folder, const std::vector<fs::path>& names,
                            const std::vector<fs::path>& common, std::string& text) {
    Json list = Json::list();
    for (const fs::path& name : names) {
      if (std::binary_search(common.begin(), common.end(), name)) continue;
      list.push(name.string());
      text += fmt::format("{}: only in {}\n", printable(name.string()), printable(folder.string()));
    }
    return list;
  }

  Sides sides_;
  std::optional<fs::path> out_;
  CompareLimits limits_;
  Threads threads_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<Diff>(); }

}  // namespace gridcast::cli
