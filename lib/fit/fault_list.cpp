#include "fit/fault_list.hpp"

#include <fmt/format.h>

namespace gridcast::internal::fit {
namespace {

std::string adviceOn(SwappedAxes axes) {
  switch (axes) {
    case SwappedAxes::Position:
      return "The camera stands at (y, x). When you read the start, x is its column and y is its "
             "row.";
    case SwappedAxes::Pose:
      return "The camera's position and direction both have x and y exchanged. x is the column, "
             "and y is the row.";
    case SwappedAxes::Map:
      return "The map is read as map[x][y]. If it is stored row by row, read map[y][x].";
    default:
      return "The start and the map both have x and y exchanged, so the level is mirrored along "
             "its diagonal. x is the column, y is the row, and the cell is map[y][x].";
  }
}

std::string adviceOn(Clipping clipping) {
  return fmt::format(
      "{} Start the texture at (first row drawn - unclipped top) * step, and take the step from "
      "the wall's whole height.",
      clipping == Clipping::Squeezed
          ? "A wall that is taller than the screen has its whole texture squeezed into the screen."
          : "A wall that is taller than the screen has the top of its texture in the first row.");
}

}  // namespace

std::vector<FaultEntry> listFaults(const Faults& faults) {
  std::vector<FaultEntry> entries;
  const auto add = [&](auto Faults::*member, FaultId id, std::string advice,
                       std::vector<Face> faces = {}) {
    if (faults.*member == Faults{}.*member) return;
    entries.push_back({{id, std::move(advice), std::move(faces)},
                       [member](Faults& rest) { rest.*member = Faults{}.*member; }});
  };
  if (faults.fix == FisheyeFix::Never) {
    add(&Faults::fix, FaultId::NoFisheyeFix,
        "Wall heights come from the length of each ray, so flat walls bulge. Multiply that "
        "length by the cosine of the angle between the ray and the heading.");
  } else {
    add(&Faults::fix, FaultId::FisheyeTwice,
        "Walls grow towards the sides of the view, because the distance is corrected twice. A "
        "distance that is measured along the heading, as with a camera plane, needs no cosine.");
  }
  if (faults.fix == FisheyeFix::Once) {
    add(&Faults::floorFix, FaultId::NoFisheyeFix,
        "Floors take a row's distance for the length of each ray, so their lines curve. Divide "
        "that distance by the cosine of the angle between the ray and the heading.");
  } else {
    entries.back().remove = [](Faults& rest) { rest.fix = rest.floorFix = FisheyeFix::Once; };
  }
  add(&Faults::wholeDistance, FaultId::IntegerDistance,
      "The distance is cut to a whole number, so walls go up in steps. Keep it in floating "
      "point until you have the wall's height.");
  add(&Faults::axes, FaultId::AxesSwapped, adviceOn(faults.axes));
  add(&Faults::mirrorsView, FaultId::Mirrored,
      "The whole view is mirrored from left to right. Change the sign of the camera plane, or "
      "sweep the rays the other way.");
  add(&Faults::flipsView, FaultId::UpsideDown,
      "The whole picture is upside down. Row 0 is the top; check the order in which rows are "
      "drawn or saved.");
  add(&Faults::clipping, FaultId::UnclippedTexture, adviceOn(faults.clipping));
  std::vector<Face> late;
  std::ranges::copy_if(kSides, std::back_inserter(late),
                       [&](Face side) { return faults.isLate(side); });
  add(&Faults::lateFaces, FaultId::TextureOffByOne,
      "These faces show each texture one column too far on. To turn a texture over, use width - 1 "
      "- "
      "x and not width - x.",
      late);
  std::vector<Face> swapped;
  std::copy_if(kSides.begin(), kSides.end(), std::back_inserter(swapped),
               [&](Face side) { return faults.textureFrom[indexOf(side)] != side; });
  add(&Faults::textureFrom, FaultId::FacesSwapped,
      "Each of these two faces has the other's texture, if the level's names mean what the "
      "fitted scene says. Check the test that picks a texture from the side that was hit and "
      "the ray's direction.",
      swapped);

  for (const Face side : kSides) {
    const std::size_t i = indexOf(side);
    if (faults.mirrors[i]) {
      entries.push_back({{FaultId::Mirrored,
                          "Textures read from right to left on these faces. There, use width - 1 - "
                          "x for the texture's column x.",
                          {side}},
                         [i](Faults& rest) { rest.mirrors[i] = false; }});
    }
    if (faults.flips[i]) {
      entries.push_back({{FaultId::UpsideDown,
                          "Textures are upside down on these faces. Their row 0 belongs at the top "
                          "of the wall; some image formats store the bottom row first.",
                          {side}},
                         [i](Faults& rest) { rest.flips[i] = false; }});
    }
  }
  return entries;
}

NamedFault nameBlankEdges(const std::vector<BlankEdge>& edges) {
  constexpr Names<4> kEdges{"top", "right", "bottom", "left"};
  std::string advice;
  for (const auto& [side, area, color, pixels] : edges) {
    if (!color) {
      advice += fmt::format("The {} row lacks the floor or ceiling. ", kEdges[indexOf(side)]);
      continue;
    }
    const int lines = runsEastWest(side) ? area.height : area.width;
    advice += fmt::format("{} at the {} {} all {}. ",
                          counted(lines, runsEastWest(side) ? "row" : "column"),
                          kEdges[indexOf(side)], lines == 1 ? "is" : "are", toHex(*color));
  }
  return {FaultId::UnpaintedEdge, advice +
                                      "Check the bounds of your drawing loops. If that is part of "
                                      "the window's frame, leave it out with --crop."};
}

NamedFault nameSeam(Color color) {
  return {
      FaultId::WallSeam,
      fmt::format("Pixels of {} lie where walls end. Either no loop draws that row, or it reads "
                  "a row beyond the texture. Begin each part of a column where the last one "
                  "ended, and keep the texture's row below its height.",
                  toHex(color))};
}

std::string listOf(const std::vector<Face>& faces) {
  std::string text;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (i > 0) text += i + 1 < faces.size() ? ", " : " and ";
    text += nameOf(faces[i]);
  }
  return text;
}

}  // namespace gridcast::internal::fit
