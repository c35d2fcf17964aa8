/** Fetches frames one at a time, so that none can queue up, and only while one is wanted. */
class Frames {
  /**
   * @param {object} client
   * @param {() => FrameRequest} client.nextRequest
   * @param {(frame: Frame) => void} client.show
   * @param {(message: string) => void} client.fail
   */
  constructor(client) {
    this.client = client;
    this.isWanted = false;
    this.isRunning = false;
  }

  async want() {
    this.isWanted = true;
    if (this.isRunning) return;
    this.isRunning = true;
    await null;  // The event that asks may have more to change.
    while (this.isWanted) {
      this.isWanted = false;
      // Asked for first, so that a frame which takes longer than the screen's does not wait for another.
      const screenIsReady = new Promise(requestAnimationFrame);
      try {
        this.client.show(await this.fetch(this.client.nextRequest()));
      } catch (error) {
        this.client.fail(/** @type {Error} */ (error).message);
      }
      await screenIsReady;
    }
    this.isRunning = false;
  }

  /** @param {FrameRequest} request @return {Promise<Frame>} */
  async fetch(request) {
    const response = await postToServer('frame', {...request, packing: window.PACKING || 'rgb'});
    const bytes = new Uint8Array(await response.arrayBuffer());
    const start = bytes.indexOf('\n'.charCodeAt(0)) + 1;
    /** @type {Reply} */
    const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
    const end = start + reply.picture_bytes;
    const [map, picture] = await Promise.all([
      decodePng(bytes.subarray(end)),
      reply.packing === 'png' ? decodePng(bytes.subarray(start, end)) : decodeRgb(bytes.subarray(start, end), reply.size),
    ]);
    return {reply, picture, map};
  }
}

/** @param {Uint8Array} bytes */
function decodePng(bytes) {
  return createImageBitmap(new Blob([bytes]), {colorSpaceConversion: 'none'});
}

/** @param {Uint8Array} rgb @param {number[]} size */
function decodeRgb(rgb, [width, height]) {
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  for (let i = 0, from = 0; i < pixels.length; i++, from += 3) {
    pixels[i] = rgb[from] | rgb[from + 1] << 8 | rgb[from + 2] << 16 | 255 << 24;
  }
  return image;
}
