/**
 * Fetches frames while one is wanted, and no faster than the screen shows them. The server may render one while the
 * one before is being drawn, but only if that is quick, so frames never queue up.
 */
class Frames {
  /**
   * @param {object} client
   * @param {() => FrameRequest} client.nextRequest
   * @param {(reply: Reply) => void} client.hear It comes before the pictures, and the next request can build on it.
   * @param {(frame: Frame) => void} client.show
   * @param {(message: string) => void} client.fail
   * @param {() => void} client.rest All that was wanted has been shown.
   */
  constructor(client) {
    this.client = client;
    this.download = new Download();
    this.unpackers = {picture: new Unpacker(), map: new Unpacker()};
    this.isWanted = false;
    this.isRunning = false;
    this.drawing = Promise.resolve();
    this.millisecondsToDraw = 0;
    this.millisecondsAMegabyte = 0;
  }

  async want() {
    const mostToOverlap = 25;
    this.isWanted = true;
    if (this.isRunning) return;
    this.isRunning = true;
    await null;  // The event that asks may have more to change.
    while (this.isWanted) {
      this.isWanted = false;
      // Asked for first, so that a frame which takes longer than the screen's does not wait for another.
      const screenIsReady = new Promise(requestAnimationFrame);
      await this.ask().catch((error) => this.client.fail(error.message));
      await screenIsReady;
      if (!this.isWanted || this.millisecondsToDraw > mostToOverlap) await this.drawing;
    }
    this.isRunning = false;
    this.client.rest();
  }

  /** PNG costs more time than it saves, unless the way is slow, as through a tunnel. @return {Packing} */
  packing() {
    return this.millisecondsAMegabyte > 50 ? 'png' : 'rgb';
  }

  async ask() {
    const response = await postToServer('frame', {...this.client.nextRequest(), packing: this.packing()});
    await this.drawing;
    const start = performance.now();
    const reply = await this.download.begin(response);
    this.client.hear(reply);
    this.drawing = this.draw(reply, start).catch((error) => this.client.fail(error.message));
  }

  /** @param {Reply} reply @param {number} start When its download began. */
  async draw(reply, start) {
    const {packing, picture_bytes: end, size, map} = reply;
    const bytes = await this.download.finish();
    const megabytes = bytes.length / 1e6;
    if (megabytes > 0.2) this.millisecondsAMegabyte += ((performance.now() - start) / megabytes - this.millisecondsAMegabyte) / 4;
    this.client.show({
      reply,
      picture: await this.unpackers.picture.unpack(bytes.subarray(0, end), packing, size),
      map: map && await this.unpackers.map.unpack(bytes.subarray(end), packing, map.size),
    });
    this.millisecondsToDraw = performance.now() - start;
  }
}
