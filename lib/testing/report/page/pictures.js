/** The pictures follow the script in the page, so that a long report can be used while it loads. */
const pageIsRead = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));

/** @param {Entry} entry @param {string} role @return {Promise<?string>} */
async function pictureAddress(entry, role) {
  const isOrphan = entry.kind === 'orphan';
  if (isOrphan ? role !== 'golden' : !(entry.result.pictures || {})[role]) return null;
  const id = `${isOrphan ? 'orphan' : role}-${entry.index}`;
  if (!byId(id) || !byId(id).nextSibling) await pageIsRead;
  return byId(id) && byId(id).textContent;
}

/** A decoded picture. */
class Picture {
  /** @param {HTMLImageElement} image */
  constructor(image) {
    this.image = image;
    /** @type {?Uint8ClampedArray} */
    this.values = null;
  }

  /** @param {Entry} entry @param {string} role @return {Promise<?Picture>} */
  static async load(entry, role) {
    const address = await pictureAddress(entry, role);
    if (!address) return null;
    const image = new Image();
    return new Promise((resolve) => {
      image.onload = () => resolve(new Picture(image));
      image.onerror = () => resolve(null);
      image.src = address;
    });
  }

  /** Empty for a linked file, whose pixels browsers do not let a page read. */
  rgba() {
    const {width, height, src} = this.image;
    if (!this.values && src.startsWith('data:')) {
      const canvas = Object.assign(element('canvas'), {width, height});
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {willReadFrequently: true}));
      context.drawImage(this.image, 0, 0);
      this.values = context.getImageData(0, 0, width, height).data;
    }
    return this.values || new Uint8ClampedArray();
  }

  /**
   * Empty outside the picture.
   * @param {Point} pixel
   */
  at({x, y}) {
    if (x < 0 || y < 0 || x >= this.image.width) return [];
    const start = 4 * (y * this.image.width + x);
    return [...this.rgba().subarray(start, start + 4)];
  }

  /**
   * Of a difference: the middle one of its red pixels.
   * @return {?Point}
   */
  middleChange() {
    const values = this.rgba();
    const red = [];
    for (let i = 0; i < values.length; i += 4) {
      if (values[i] === 255 && values[i + 1] === 0) red.push(i / 4);
    }
    const middle = red[red.length >> 1];
    return red.length > 0 ? {x: middle % this.image.width, y: Math.floor(middle / this.image.width)} : null;
  }
}
