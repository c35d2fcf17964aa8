// A canvas rounds colours by their alpha and has only 8 bits, so the page decodes PNGs itself for their values.

/** The values that a PNG stores: RGB or RGBA, of 8 or 16 bits. */
class Samples {
  /** @param {number} width @param {number} height @param {number} channels @param {Uint8Array|Uint16Array} values */
  constructor(width, height, channels, values) {
    this.width = width;
    this.height = height;
    this.channels = channels;
    this.values = values;
    /** The value of white, and of full opacity. */
    this.most = values instanceof Uint16Array ? 65535 : 255;
  }

  /**
   * Null for a kind of PNG that gridcast does not put into results.
   * @param {Uint8Array} png
   */
  static async decode(png) {
    const view = new DataView(png.buffer, png.byteOffset, png.byteLength);
    const [width, height] = [view.getUint32(16), view.getUint32(20)];
    const [depth, colorType, , , interlace] = png.subarray(24, 29);
    const channels = new Map([[2, 3], [6, 4]]).get(colorType);
    const parts = [];
    for (let at = 8; at < png.length; at += view.getUint32(at) + 12) {
      const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
      if (type === 'tRNS') return null;
      if (type === 'IDAT') parts.push(png.subarray(at + 8, at + 8 + view.getUint32(at)));
    }
    if (!channels || interlace) return null;
    const bytes = unfilter(await inflate(new Blob(parts)), width, height, channels * depth / 8);
    if (depth === 8) return new Samples(width, height, channels, bytes);
    const wide = new Uint16Array(bytes.length / 2).map((_, i) => bytes[2 * i] << 8 | bytes[2 * i + 1]);
    return new Samples(width, height, channels, wide);
  }

  /**
   * Without alpha if it is opaque.
   * @param {Point} pixel
   */
  at({x, y}) {
    const start = this.channels * (y * this.width + x);
    const values = [...this.values.subarray(start, start + this.channels)];
    return values[3] === this.most ? values.slice(0, 3) : values;
  }
}

/** @param {Blob} deflated */
async function inflate(deflated) {
  const {DecompressionStream} = /** @type {any} */ (window);  // TypeScript 4.8 does not know it.
  const stream = /** @type {any} */ (deflated.stream()).pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {number} left @param {number} up @param {number} corner */
function paeth(left, up, corner) {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}

/**
 * Undoes each row's filter, and closes the gaps that the filters' bytes leave.
 * @param {Uint8Array} bytes @param {number} width @param {number} height @param {number} pixelBytes
 */
function unfilter(bytes, width, height, pixelBytes) {
  const rowBytes = width * pixelBytes;
  let above = new Uint8Array(rowBytes);
  for (let y = 0; y < height; y++) {
    const source = y * (rowBytes + 1);
    const filter = bytes[source];
    bytes.copyWithin(y * rowBytes, source + 1, source + 1 + rowBytes);
    const row = bytes.subarray(y * rowBytes, (y + 1) * rowBytes);
    for (let i = 0; i < rowBytes && filter !== 0; i++) {
      const left = i < pixelBytes ? 0 : row[i - pixelBytes];
      if (filter === 1) row[i] += left;
      else if (filter === 2) row[i] += above[i];
      else if (filter === 3) row[i] += (left + above[i]) >> 1;
      else row[i] += paeth(left, above[i], i < pixelBytes ? 0 : above[i - pixelBytes]);
    }
    above = row;
  }
  return bytes.subarray(0, height * rowBytes);
}
