/** How much each pixel has changed, where two pictures overlap. It follows imaging/compare. */
class Difference {
  /** @param {Samples} golden @param {Samples} actual */
  constructor(golden, actual) {
    this.golden = golden;
    this.width = Math.min(golden.width, actual.width);
    this.height = Math.min(golden.height, actual.height);
    /** The largest change of any sample, of 65,535. */
    this.strengths = new Uint16Array(this.width * this.height);
    // Two pixels that are both transparent do not differ, unless there are no others.
    const hidesColors = !isWhollyTransparent(golden) || !isWhollyTransparent(actual);
    for (let y = 0; y < this.height; y++) this.measureRow(golden, actual, y, hidesColors);
  }

  /** @param {Samples} a @param {Samples} b @param {number} y @param {boolean} hidesColors */
  measureRow(a, b, y, hidesColors) {
    const [scaleA, scaleB] = [65535 / a.most | 0, 65535 / b.most | 0];
    for (let x = 0; x < this.width; x++) {
      const i = a.channels * (y * a.width + x);
      const k = b.channels * (y * b.width + x);
      const alphaA = a.channels === 4 ? a.values[i + 3] * scaleA : 65535;
      const alphaB = b.channels === 4 ? b.values[k + 3] * scaleB : 65535;
      if (hidesColors && alphaA + alphaB === 0) continue;
      let most = Math.abs(alphaA - alphaB);
      for (let c = 0; c < 3; c++) most = Math.max(most, Math.abs(a.values[i + c] * scaleA - b.values[k + c] * scaleB));
      this.strengths[y * this.width + x] = most;
    }
  }

  /** @param {number} tolerance Of 255. */
  countOver(tolerance) {
    let count = 0;
    for (let i = 0; i < this.strengths.length; i++) count += this.strengths[i] > 257 * tolerance ? 1 : 0;
    return count;
  }

  /** @param {number} tolerance Of 255. */
  keepOver(tolerance) {
    for (let i = 0; i < this.strengths.length; i++) {
      if (this.strengths[i] <= 257 * tolerance) this.strengths[i] = 0;
    }
  }

  /** @param {Samples} stored The run's picture of the difference, whose red pixels are those that no limit forgave. */
  keepRedOf({values, width, channels}) {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const i = channels * (y * width + x);
        if (values[i] !== 255 || values[i + 1] !== 0) this.strengths[y * this.width + x] = 0;
      }
    }
  }

  /** The golden in pale grey and the changed pixels in red, as the run draws them. The sizes must be equal. */
  draw() {
    const [darkestGrey, greyStep] = [190, 4];
    const {values, channels, most} = this.golden;
    const shift = most === 255 ? 0 : 8;
    const image = new ImageData(this.width, this.height);
    const {data} = image;
    for (let i = 0; i < this.strengths.length; i++) {
      const at = channels * i;
      const sum = (values[at] >> shift) + 2 * (values[at + 1] >> shift) + (values[at + 2] >> shift);
      const grey = darkestGrey + (sum >> 6) * greyStep;
      const isChanged = this.strengths[i] > 0;
      data[4 * i] = isChanged ? 255 : grey;
      data[4 * i + 1] = data[4 * i + 2] = isChanged ? 0 : grey;
      data[4 * i + 3] = 255;
    }
    return image;
  }
}

/** @param {Samples} samples */
function isWhollyTransparent({channels, values}) {
  return channels === 4 && values.every((value, i) => i % 4 !== 3 || value === 0);
}
