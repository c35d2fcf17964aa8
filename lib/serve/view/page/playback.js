/** Which frame of the path is shown, if any. */
class Playback {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {Reply['path']} */
    this.path = null;
    /** @type {?number} Null while the camera is off the path. */
    this.index = null;
    /** @type {?{index: number, time: number}} Where and when the playing began. */
    this.start = null;
    this.scrubber = inputById('scrubber');
    this.scrubber.oninput = () => {
      this.start = null;
      this.index = this.scrubber.valueAsNumber;
      onChange();
    };
  }

  toggle() {
    if (!this.path) return showNote('There is no path to play. Drop keyframes with K, or route points with P.');
    const index = this.scrubber.valueAsNumber;
    this.start = this.start ? null : {index: index < this.path.frames - 1 ? index : 0, time: performance.now()};
    this.onChange();
  }

  leave() {
    this.index = this.start = null;
  }

  /** The clock decides, so a slow machine leaves frames out. */
  take() {
    const {start, path} = this;
    if (!start || !path) return this.index;
    const index = start.index + Math.floor((performance.now() - start.time) / 1000 * path.fps);
    if (index >= path.frames - 1) this.start = null;
    return this.index = Math.min(index, path.frames - 1);
  }

  /** Until the next frame is due; null if it is not playing. */
  millisecondsToNext() {
    const {start, path, index} = this;
    return start && path ? start.time + ((index ?? 0) + 1 - start.index) * 1000 / path.fps - performance.now() : null;
  }

  /** @param {Reply['path']} path @param {number} seconds */
  show(path, seconds) {
    this.path = path;
    if (!path) this.leave();
    const last = String(path ? path.frames - 1 : 0);
    if (this.scrubber.max !== last) this.scrubber.max = last;
    this.scrubber.disabled = !path;
    if (this.index !== null) this.scrubber.value = String(this.index);
    setText('play', this.start ? 'Pause' : 'Play');
    setEnabled(byId('play'), path !== null);
    setText('moment', !path ? 'no path' :
        path.index === undefined ? `${path.frames} frame${path.frames === 1 ? '' : 's'}` :
        `frame ${path.number}, at ${seconds.toFixed(2)} s`);
  }
}
