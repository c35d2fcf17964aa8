/** @typedef {{read: (into: Uint8Array) => Promise<{value?: Uint8Array}>}} Reader */

/**
 * It reads into the caller's memory, which it takes away and gives back with the part that it has read.
 * @param {Response} response @return {Reader}
 */
function readerOf(response) {
  const body = /** @type {ReadableStream<Uint8Array>} */ (response.body);
  try {
    return /** @type {{getReader: (options: object) => any}} */ (body).getReader({mode: 'byob'});
  } catch (unsupported) {
    const plain = body.getReader();
    return {read: async (into) => {
      const {value} = await plain.read();
      if (value) into.set(value);
      return {value: into.subarray(0, value?.length ?? 0)};
    }};
  }
}

/** The body of one reply after another. New memory for each would take longer than drawing it. */
class Download {
  constructor() {
    this.bytes = new Uint8Array(0);
    this.count = 0;
    /** @type {?Reader} */
    this.reader = null;
  }

  /**
   * Reads up to the pictures.
   * @param {Response} response @return {Promise<Reply>}
   */
  async begin(response) {
    const total = Number(response.headers.get('Content-Length'));
    if (this.bytes.length <= total) this.bytes = new Uint8Array(Math.ceil(1.25 * total) + 1);
    this.count = 0;
    this.reader = readerOf(response);
    while (this.endOfLine() === 0 && await this.readMore());
    return JSON.parse(new TextDecoder().decode(this.bytes.subarray(0, this.endOfLine())));
  }

  /** All that follows the line. At least one byte of the memory lies beyond it. */
  async finish() {
    while (await this.readMore());
    return this.bytes.subarray(this.endOfLine(), this.count);
  }

  endOfLine() {
    return this.bytes.subarray(0, this.count).indexOf('\n'.charCodeAt(0)) + 1;
  }

  /** False at the end. */
  async readMore() {
    const part = (await this.reader?.read(this.bytes.subarray(this.count)).catch(() => null))?.value;
    if (!part) throw new Error(SERVER_IS_GONE);
    this.bytes = new Uint8Array(part.buffer);
    this.count += part.length;
    return part.length > 0;
  }
}

/** Turns the bytes of one picture after another into something to draw. */
class Unpacker {
  constructor() {
    this.image = new ImageData(1, 1);
  }

  /** @param {Uint8Array} bytes From a Download. @param {Packing} packing @param {number[]} size */
  async unpack(bytes, packing, [width, height]) {
    if (packing === 'png') return createImageBitmap(new Blob([bytes]), {colorSpaceConversion: 'none'});
    if (this.image.width !== width || this.image.height !== height) this.image = new ImageData(width, height);
    spreadRgb(new DataView(bytes.buffer, bytes.byteOffset), new Int32Array(this.image.data.buffer));
    return this.image;
  }
}

/**
 * It reads one byte beyond the last pixel.
 * @param {DataView} rgb @param {Int32Array} rgba
 */
function spreadRgb(rgb, rgba) {
  for (let i = 0; i < rgba.length; i++) rgba[i] = rgb.getInt32(3 * i, true) | 255 << 24;
}

/**
 * Sizes the canvas to it.
 * @param {CanvasRenderingContext2D} context @param {Pixels} pixels
 */
function drawPixels(context, pixels) {
  const {width, height} = pixels;
  if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, {width, height});
  if (pixels instanceof ImageData) return context.putImageData(pixels, 0, 0);
  context.drawImage(pixels, 0, 0);
  pixels.close();
}
