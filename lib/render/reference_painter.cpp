#include "render/reference_painter.hpp"

#include <cmath>

#include "render/sampling.hpp"

namespace gridcast::internal::reference {
namespace {

struct Sample {
  float u;  ///< In [0, 1], as is v.
  float v;
  float footprint;
  double depth;
};

float fractionOf(float value) { return value - std::floor(value); }

Sample uprightSample(const Frame& frame, const Span& span, int row) {
  const UprightMapping& mapping = span.mapping;
  const float v = mapping.vAtHorizon + toFloat(frame.camera().belowHorizon(row)) * mapping.vPerRow;
  return {mapping.u, fractionOf(std::min(std::max(v, mapping.vAtTop), kLastV)), mapping.footprint,
          span.depth};
}

Sample levelSample(const Frame& frame, const Span& span, int x, int row) {
  const LevelOrigin origin(frame);
  const LevelMapping mapping(frame.world(), frame.column(x), frame.world().textures[span.texture]);
  const LevelRow level(frame.camera(), span.height, row);
  const float depth = toFloat(level.depth);
  return {fractionOf(origin.u + depth * mapping.uPerDepth),
          fractionOf(origin.v + depth * mapping.vPerDepth),
          depth * std::max(mapping.texelsAlong * level.stretch(), mapping.texelsAcross),
          level.depth};
}

Color nearest(const Texture& texture, const Sample& sample) {
  const auto index = [](float at, int size) {
    return std::min(static_cast<int>(at * static_cast<float>(size)), size - 1);
  };
  return texture.at(index(sample.u, texture.size().width), index(sample.v, texture.size().height));
}

/// The two texels whose centres lie on either side of a coordinate.
struct Neighbours {
  Neighbours(float at, int size, Edge edge) {
    // In 256ths of a texel. Centres lie at halves, so half a texel on, the whole part is the texel
    // after the point and the fraction is its weight.
    const int fixed =
        static_cast<int>(at * static_cast<float>(size * kFullWeight)) + kFullWeight / 2;
    weight = fixed % kFullWeight;
    second = fixed / kFullWeight;
    first = second - 1;
    if (first < 0) first = edge == Edge::Wrap ? size - 1 : 0;
    if (second == size) second = edge == Edge::Wrap ? 0 : size - 1;
  }

  int first;
  int second;
  int weight;
};

Color bilinear(const Texture& texture, int level, const Sample& sample, Edges edges) {
  const Neighbours x(sample.u, texture.size(level).width, edges.across);
  const Neighbours y(sample.v, texture.size(level).height, edges.down);
  const auto along = [&](int row) {
    return mix(texture.at(x.first, row, level), texture.at(x.second, row, level), x.weight);
  };
  return mix(along(y.first), along(y.second), y.weight);
}

/// Blends the two mipmaps whose texels are just smaller and just larger than the pixel.
Color smooth(const Texture& texture, const Sample& sample, Edges edges) {
  const int last = texture.levels() - 1;
  const float footprint = std::clamp(sample.footprint, 1.0F, static_cast<float>(1 << last));
  const int level = std::ilogb(footprint);
  const auto weight = static_cast<int>((std::scalbn(footprint, -level) - 1) * kFullWeight);
  return mix(bilinear(texture, level, sample, edges),
             bilinear(texture, std::min(level + 1, last), sample, edges), weight);
}

}  // namespace

Color colorOf(const Frame& frame, const Span& span, int x, int row) {
  const World& world = frame.world();
  const Texture& texture = world.textures[span.texture];
  const Sample sample =
      span.isLevel() ? levelSample(frame, span, x, row) : uprightSample(frame, span, row);
  const Color color = world.filter == Filter::Smooth
                          ? smooth(texture, sample, edgesOf(span.kind, span.stance))
                          : nearest(texture, sample);
  if (!world.fog) return color;
  return mix(color, faded(world.fog->color, color.a), fogWeight(world.fog, sample.depth));
}

void paint(const Frame& frame, const Band& band) {
  for (int x = band.columns.left; x < band.columns.right; ++x) {
    for (const auto spans : {frame.opaqueSpans(x), frame.blendedSpans(x)}) {
      for (const Span& span : spans) {
        const Rows rows = intersect(span.rows, band.rows);
        for (int row = rows.top; row < rows.bottom; ++row) {
          const Color color = colorOf(frame, span, x, row);
          Color& pixel = *band.at(x, row);
          pixel = color.a == 255 ? color : over(color, pixel);
        }
      }
    }
  }
}

void accumulate(const Color* row, int width, ChannelSums sums) {
  for (int x = 0; x < width; ++x) {
    sums.redBlue[x] += row[x].r + (std::uint32_t{row[x].b} << 16);
    sums.green[x] += row[x].g;
  }
}

void average(ChannelSums sums, int factor, int width, Color* row) {
  const auto mean = [count = static_cast<std::uint32_t>(factor * factor)](std::uint32_t sum) {
    return static_cast<std::uint8_t>((sum + count / 2) / count);
  };
  for (int x = 0; x < width; ++x) {
    std::uint32_t red = 0;
    std::uint32_t green = 0;
    std::uint32_t blue = 0;
    for (int sample = x * factor; sample < (x + 1) * factor; ++sample) {
      red += sums.redBlue[sample] & 0xffff;
      green += sums.green[sample];
      blue += sums.redBlue[sample] >> 16;
    }
    row[x] = {mean(red), mean(green), mean(blue)};
  }
}

void pack(const Band& band, int /*pictureWidth*/, const Plane<std::uint8_t>& rgb) {
  const auto [left, right] = band.columns;
  for (int y = band.rows.top; y < band.rows.bottom; ++y) {
    std::uint8_t* out = rgb.row(y) + std::ptrdiff_t{3} * left;
    for (const Color color : std::span(band.at(left, y), right - left)) {
      *out++ = color.r;
      *out++ = color.g;
      *out++ = color.b;
    }
  }
}

}  // namespace gridcast::internal::reference
