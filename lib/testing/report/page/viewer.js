/** @param {string} pane */
function captionOf(pane) {
  return pane === 'diff' ? 'difference' : pane;
}

/** The panes, which share one zoom and one centre. Zoom is in device pixels for each of a picture's. */
class Viewer {
  constructor() {
    /** @type {Object<string, ?Picture>} */
    this.pictures = {};
    /** @type {?number[]} */
    this.bounds = null;
    this.view = 'side';
    this.centre = {x: 0, y: 0};
    this.zoom = 1;
    this.isFitted = true;
    this.divider = 0.5;
    this.blinkShowsGolden = true;
    /** @type {{name: string, caption: HTMLElement, canvas: HTMLCanvasElement}[]} */
    this.panes = [];
    new ResizeObserver(() => this.draw()).observe(byId('panes'));
    setInterval(() => {
      this.blinkShowsGolden = !this.blinkShowsGolden;
      if (this.view === 'blink') this.draw();
    }, 500);
  }

  /** Keeps the panes' room, so that the page does not jump while the next pictures load. */
  clear() {
    this.pictures = {};
    byId('readout').textContent = '';
    this.draw();
  }

  /** @param {Object<string, ?Picture>} pictures @param {?number[]} bounds Of the changed pixels. */
  show(pictures, bounds = null) {
    Object.assign(this, {pictures, bounds, isFitted: true});
    byId('viewer').hidden = !pictures.golden && !pictures.actual;
    byId('views').hidden = byId('zoom-change').hidden = !pictures.diff;
    byId('readout').textContent = 'Point at a pixel for its values. Drag to move. Pinch, or scroll with Ctrl, to zoom.';
    this.setView(this.view);
  }

  /** @param {string} view */
  setView(view) {
    this.view = ['slider', 'blink'].includes(view) ? view : 'side';
    for (const button of byId('views').querySelectorAll('button')) {
      button.setAttribute('aria-pressed', String(button.dataset.view === this.view));
    }
    const isOverlaid = this.view !== 'side' && this.pictures.diff;
    const names = isOverlaid ? [this.view] : ['golden', 'actual', 'diff'].filter((name) => this.pictures[name]);
    this.panes = names.map((name) => ({name, caption: element('figcaption'), canvas: element('canvas')}));
    byId('panes').replaceChildren(...this.panes.map(({name, caption, canvas}) => {
      followGestures(canvas, this);
      return element('figure', '', caption, canvas, ...(name === 'slider' ? [makeDivider(canvas, this)] : []));
    }));
    this.draw();
  }

  /**
   * In whole device pixels, so that the picture's stay sharp.
   * @param {HTMLCanvasElement} canvas
   */
  originIn(canvas) {
    return {x: Math.round(canvas.width / 2 - this.centre.x * this.zoom),
      y: Math.round(canvas.height / 2 - this.centre.y * this.zoom)};
  }

  /**
   * The place in the picture of a place in the window.
   * @param {HTMLCanvasElement} canvas
   * @param {Point} client
   */
  pointUnder(canvas, client) {
    const box = canvas.getBoundingClientRect();
    const origin = this.originIn(canvas);
    return {x: ((client.x - box.left) * devicePixelRatio - origin.x) / this.zoom,
      y: ((client.y - box.top) * devicePixelRatio - origin.y) / this.zoom};
  }

  /** @param {Point} centre @param {number} zoom */
  moveTo(centre, zoom) {
    Object.assign(this, {centre, zoom, isFitted: false});
    this.draw();
  }

  /** @param {Point} drag In CSS pixels. */
  panBy(drag) {
    const scale = devicePixelRatio / this.zoom;
    this.moveTo({x: this.centre.x - drag.x * scale, y: this.centre.y - drag.y * scale}, this.zoom);
  }

  /** @param {number} factor @param {Point} fixed The place in the picture that stays where it is. */
  zoomBy(factor, fixed = this.centre) {
    const zoom = clamp(this.zoom * factor, 1 / 64, 128);
    const keep = this.zoom / zoom;
    this.moveTo({x: fixed.x + (this.centre.x - fixed.x) * keep, y: fixed.y + (this.centre.y - fixed.y) * keep}, zoom);
  }

  /**
   * To the next power of two.
   * @param {number} direction
   */
  stepZoom(direction) {
    this.zoomBy(2 ** (Math.round(Math.log2(this.zoom)) + direction) / this.zoom);
  }

  fit() {
    this.isFitted = true;
    this.draw();
  }

  /** @param {number} width @param {number} height */
  zoomThatFits(width, height) {
    const {canvas} = this.panes[0];
    const most = Math.min(canvas.width / width, canvas.height / height);
    return most >= 2 ? Math.floor(most) : most;
  }

  /** Frames all changed pixels or, if that brings them no closer, one in their midst. */
  goToChange() {
    if (!this.pictures.diff) return;
    const closeUp = 16;
    if (this.bounds) {
      const [x, y, width, height] = this.bounds;
      const zoom = this.zoomThatFits(width + 2, height + 2);
      if (zoom > this.zoom && zoom < closeUp) return this.moveTo({x: x + width / 2, y: y + height / 2}, zoom);
    }
    const pixel = this.pictures.diff.middleChange() || (this.bounds && {x: this.bounds[0], y: this.bounds[1]});
    if (!pixel) return;
    this.moveTo({x: pixel.x + 0.5, y: pixel.y + 0.5}, closeUp);
    this.readOut(pixel);
  }

  /** @param {Point} point */
  readOut(point) {
    const pixel = {x: Math.floor(point.x), y: Math.floor(point.y)};
    const parts = ['golden', 'actual'].flatMap((name) => {
      const picture = this.pictures[name];
      const value = picture ? picture.at(pixel) : [];
      if (value.length === 0) return [];
      const swatch = element('i');
      swatch.style.background = `rgb(${value.slice(0, 3)})`;
      return [swatch, ` ${name} ${value.slice(0, value[3] === 255 ? 3 : 4).join(', ')}`];
    });
    byId('readout').replaceChildren(...(parts.length > 0 ? [`(${pixel.x}, ${pixel.y})`, ...parts] : []));
  }

  draw() {
    for (const {canvas} of this.panes) {  // This also clears it.
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    }
    const whole = this.pictures.diff || this.pictures.actual || this.pictures.golden;
    if (!whole || this.panes.length === 0) return;
    if (this.isFitted) {
      this.zoom = this.zoomThatFits(whole.image.width, whole.image.height);
      this.centre = {x: whole.image.width / 2, y: whole.image.height / 2};
    }
    for (const {name, caption, canvas} of this.panes) caption.textContent = this.drawPane(name, canvas);
    byId('panes').classList.toggle('zoomed', !this.isFitted);
    byId('zoom').textContent = `${Math.round(100 * this.zoom)}%`;
  }

  /** @param {string} name @param {HTMLCanvasElement} canvas @return {string} Its caption. */
  drawPane(name, canvas) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const origin = this.originIn(canvas);
    context.imageSmoothingEnabled = this.zoom < 1;
    /** @param {string} role */
    const paint = (role) => {
      const picture = this.pictures[role];
      if (!picture) return '';
      const {width, height} = picture.image;
      context.drawImage(picture.image, origin.x, origin.y, width * this.zoom, height * this.zoom);
      return role === 'diff' ? captionOf(role) : `${role}, ${width} x ${height}`;
    };
    if (name === 'blink') return paint(this.blinkShowsGolden ? 'golden' : 'actual');
    if (name !== 'slider') return paint(name);

    const divider = Math.round(canvas.width * this.divider);
    paint('actual');
    context.clearRect(0, 0, divider, canvas.height);
    context.rect(0, 0, divider, canvas.height);
    context.clip();
    paint('golden');
    return 'golden on the left, actual on the right';
  }
}
