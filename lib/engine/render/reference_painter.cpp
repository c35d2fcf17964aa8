#include "engine/render/reference_painter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/render/reference_light.hpp"
#include "engine/render/sampling.hpp"

namespace gridcast::internal::reference {
namespace {

struct Sample {
  float u;  ///< In [0, 1], as is v.
  float v;
  double depth;

  // A pixel covers `width` by `length` texels. The last two are that length in u and v.
  float width;
  float length;
  float uAlong;
  float vAlong;

  /// How u and v change from pixel to pixel, along a row and down a column. Signs do not count.
  struct Slope {
    float perColumn;
    float perRow;
  };
  Slope uSlope;
  Slope vSlope;
};

float fractionOf(float value) { return value - std::floor(value); }

Sample uprightSample(const Frame& frame, const Span& span, int x, int row) {
  const Texture& texture = frame.world().textures[span.texture];
  const UprightMapping& mapping = span.mapping;
  const float fromHorizon = toFloat(frame.camera().belowHorizon(row)) * mapping.vPerRow;
  const float v = mapping.vAtHorizon + fromHorizon;
  const float recession =
      frame.world().filter == Filter::Crisp ? recessionOf(span, frame.column(x)) : 0;
  return {mapping.u,
          fractionOf(std::min(std::max(v, mapping.vAtTop), kLastV)),
          span.depth,
          mapping.footprint,
          mapping.uPerColumn * static_cast<float>(texture.size().width),
          mapping.uPerColumn,
          0,
          {mapping.uPerColumn, 0},
          {fromHorizon * recession, mapping.vPerRow}};
}

Sample levelSample(const Frame& frame, const Span& span, int x, int row) {
  const LevelOrigin origin(frame);
  const LevelMapping mapping(frame.world(), frame.column(x), frame.world().textures[span.texture]);
  const LevelRow level(frame.camera(), span.height, row);
  const LevelSpacing spacing(frame.world(), frame.column(x));
  const float depth = toFloat(level.depth);
  const float uAlong = depth * (mapping.uPerDepth * level.stretch());
  const float vAlong = depth * (mapping.vPerDepth * level.stretch());
  return {fractionOf(origin.u + depth * mapping.uPerDepth),
          fractionOf(origin.v + depth * mapping.vPerDepth),
          level.depth,
          depth * mapping.texelsAcross,
          depth * (mapping.texelsAlong * level.stretch()),
          uAlong,
          vAlong,
          {depth * spacing.u, uAlong},
          {depth * spacing.v, vAlong}};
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
  const float footprint =
      std::clamp(std::max(sample.width, sample.length), 1.0F, static_cast<float>(1 << last));
  const int level = std::ilogb(footprint);
  const auto weight = static_cast<int>((std::scalbn(footprint, -level) - 1) * kFullWeight);
  return mix(bilinear(texture, level, sample, edges),
             bilinear(texture, std::min(level + 1, last), sample, edges), weight);
}

/// The mean of up to kMostTaps smooth samples along the pixel's length, each as fine as its width.
Color anisotropic(const Texture& texture, const Sample& sample, Edges edges) {
  const float width = std::max(std::max(sample.width, 1.0F), sample.length / kMostTaps);
  const float ratio = std::max(sample.length / width, 1.0F);
  const int taps = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(ratio))));
  const float smear = 1 - 1 / ratio;
  const auto onto = [](float at, Edge edge) {
    return edge == Edge::Wrap ? fractionOf(at) : std::clamp(at, 0.0F, 1.0F);
  };
  std::array<int, 4> sums{};
  for (int tap = 0; tap < taps; ++tap) {
    const float offset =
        ((static_cast<float>(tap) + 0.5F) / static_cast<float>(taps) - 0.5F) * smear;
    const Color color = smooth(texture,
                               {.u = onto(sample.u + offset * sample.uAlong, edges.across),
                                .v = onto(sample.v + offset * sample.vAlong, edges.down),
                                .width = width},
                               edges);
    sums = {sums[0] + color.r, sums[1] + color.g, sums[2] + color.b, sums[3] + color.a};
  }
  const auto mean = [taps](int sum) { return static_cast<std::uint8_t>((sum + taps / 2) / taps); };
  return {mean(sums[0]), mean(sums[1]), mean(sums[2]), mean(sums[3])};
}

/// A coordinate whose bilinear sample has square texels. Where a pixel covers less than a texel, it
/// is moved to the texel's centre, but for half a pixel on either side of an edge.
struct Sharpened {
  Sharpened(float coordinate, int size, Sample::Slope slope) : at(coordinate) {
    const auto texels = static_cast<float>(size);
    const float across = std::min(std::abs(slope.perColumn), 1.0F);
    const float down = std::min(std::abs(slope.perRow), 1.0F);
    const float cover = std::max(std::sqrt(across * across + down * down) * texels, kLeastCover);
    smear = std::clamp(cover + cover - 1, 0.0F, 1.0F);
    if (cover >= 1) return;
    const float place = coordinate * texels;
    const float edge = std::floor(place + 0.5F);
    const float aside = std::clamp((place - edge) / cover, -0.5F, 0.5F);
    at = std::min((edge + aside + kHalfWeightStep) / texels, 1.0F);
  }

  float at;
  /// The share that is left of the taps' spread, which would blur a texel of two pixels or more.
  float smear;
};

Color crisp(const Texture& texture, Sample sample, Edges edges) {
  const Sharpened u(sample.u, texture.size().width, sample.uSlope);
  const Sharpened v(sample.v, texture.size().height, sample.vSlope);
  sample.u = u.at;
  sample.v = v.at;
  sample.uAlong *= u.smear;
  sample.vAlong *= v.smear;
  return anisotropic(texture, sample, edges);
}

Sample sampleOf(const Frame& frame, const Span& span, int x, int row) {
  return span.isLevel() ? levelSample(frame, span, x, row) : uprightSample(frame, span, x, row);
}

Color filtered(const World& world, const Span& span, const Sample& sample) {
  const Texture& texture = world.textures[span.texture];
  if (world.filter == Filter::Nearest) return nearest(texture, sample);
  const Edges edges = edgesOf(span.kind, span.orientation);
  if (world.filter == Filter::Smooth) return smooth(texture, sample, edges);
  if (world.filter == Filter::Anisotropic) return anisotropic(texture, sample, edges);
  return crisp(texture, sample, edges);
}

Color fogged(Color color, const Fog& fog, const Span& span, const Sample& sample) {
  int weight = fogWeight(fog, sample.depth, span.orientation);
  if (span.kind == SurfaceKind::Sky && fog.skyShare > 0) {
    const float share = std::max(1 - (1 - sample.v) * toFloat(1 / fog.skyShare), 0.0F);
    weight = static_cast<int>(std::floor(share * kFullWeight + 0.5F));
  }
  return mix(color, faded(fog.color, color.a), weight);
}

void paintSpan(const Frame& frame, const Lighting* lighting, const Span& span, int x,
               const Band& band) {
  const World& world = frame.world();
  const Rows rows = intersect(span.rows, band.rows);
  std::array<Gain, kBandRows> gains;
  if (lighting != nullptr) gains = lightOn(frame, *lighting, span, rows);
  for (int row = rows.top; row < rows.bottom; ++row) {
    const Sample sample = sampleOf(frame, span, x, row);
    Color color = filtered(world, span, sample);
    if (lighting != nullptr) color = lit(color, gains[row - rows.top]);
    if (world.fog) color = fogged(color, *world.fog, span, sample);
    Color& pixel = *band.at(x, row);
    pixel = color.a == 255 ? color : over(color, pixel);
  }
}

}  // namespace

Color texelOf(const Frame& frame, const Span& span, int x, int row) {
  return filtered(frame.world(), span, sampleOf(frame, span, x, row));
}

void paint(const Frame& frame, const Lighting* lighting, const Band& band) {
  for (int x = band.columns.left; x < band.columns.right; ++x) {
    for (const auto spans : {frame.opaqueSpans(x), frame.blendedSpans(x)}) {
      for (const Span& span : spans) {
        if (!intersect(span.rows, band.rows).empty()) paintSpan(frame, lighting, span, x, band);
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

void pack(const Band& band, const Plane<std::uint8_t>& rgb) {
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
