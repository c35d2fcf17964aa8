/** @typedef {{pixel: Point, box: ?Box}} Spot A changed pixel and, if it is small, the patch that it lies in. */

/** @param {Difference} difference @return {?Spot} */
function strongestChange(difference) {
  const pixel = strongestPixel(difference);
  return pixel && {pixel, box: patchAround(pixel, difference)};
}

/**
 * Of the pixels that changed most, one from the tile with the most change.
 * @param {Difference} difference
 */
function strongestPixel({width, height, strengths}) {
  const side = 16;
  let best = {peak: 0, sum: 0, x: 0, y: 0};
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const tile = {peak: 0, sum: 0, x: 0, y: 0};
      for (let y = top; y < Math.min(top + side, height); y++) {
        for (let x = left; x < Math.min(left + side, width); x++) {
          const strength = strengths[y * width + x];
          tile.sum += strength;
          if (strength > tile.peak) Object.assign(tile, {peak: strength, x, y});
        }
      }
      if (tile.peak > best.peak || (tile.peak === best.peak && tile.sum > best.sum)) best = tile;
    }
  }
  return best.peak > 0 ? {x: best.x, y: best.y} : null;
}

/**
 * The bounds of the connected pixels that changed at least half as much; null if they are not small.
 * @param {Point} start @param {Difference} difference
 */
function patchAround(start, {width, height, strengths}) {
  const longestSide = 64;
  const first = start.y * width + start.x;
  const patch = new Set([first]);
  let [left, top, right, bottom] = [start.x, start.y, start.x, start.y];
  for (const index of patch) {  // This also visits those that are added on the way.
    const [x, y] = [index % width, Math.floor(index / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    if (Math.max(right - left, bottom - top) >= longestSide) return null;
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
        if (2 * strengths[row * width + column] >= strengths[first]) patch.add(row * width + column);
      }
    }
  }
  return [left, top, right - left + 1, bottom - top + 1];
}
