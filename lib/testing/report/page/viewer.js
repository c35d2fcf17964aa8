/** The panes, which share one zoom and one centre. Zoom is in device pixels for each of a picture's. */
class Viewer {
  /** @param {Wording} wording */
  constructor(wording) {
    this.wording = wording;
    /** @type {?CasePictures} */
    this.pictures = null;
    /** @type {?Box} What is outlined in every pane. */
    this.box = null;
    this.view = 'side';
    this.centre = {x: 0, y: 0};
    this.zoom = 1;
    this.isFitted = true;
    this.divider = new Divider(() => this.draw());
    this.blinkShowsGolden = true;
    /** @type {{name: string, caption: HTMLElement, canvas: HTMLCanvasElement}[]} */
    this.panes = [];
    new ResizeObserver(() => this.draw()).observe(byId('panes'));
    setInterval(() => {
      this.blinkShowsGolden = !this.blinkShowsGolden;
      if (this.view === 'blink') this.draw();
    }, 500);
  }

  /** @param {string} role */
  bitmapOf(role) {
    return this.pictures?.byRole[role]?.bitmap;
  }

  /** The largest picture. */
  whole() {
    return this.bitmapOf('diff') || this.bitmapOf('actual') || this.bitmapOf('golden');
  }

  hasBothSides() {
    return Boolean(this.bitmapOf('golden') && this.bitmapOf('actual'));
  }

  /** Keeps the panes' room, so that the page does not jump while the next pictures load. */
  clear() {
    this.pictures?.close();
    this.pictures = null;
    byId('readout').textContent = '';
    this.draw();
  }

  /** @param {CasePictures} pictures The viewer closes them. */
  show(pictures) {
    Object.assign(this, {pictures, isFitted: true});
    this.box = this.smallBounds();
    byId('viewer').hidden = !this.whole();
    byId('views').hidden = byId('zoom-change').hidden = !this.hasBothSides();
    showReadoutHint(pictures);
    this.setView(this.view);
  }

  /** Those of all changed pixels, if they could be overlooked. */
  smallBounds() {
    const [bounds, whole] = [this.pictures?.entry.result.bounds, this.whole()];
    return bounds && whole && 8 * bounds[2] <= whole.width && 8 * bounds[3] <= whole.height ? bounds : null;
  }

  /** @param {string} view */
  setView(view) {
    this.view = ['slider', 'blink'].includes(view) ? view : 'side';
    for (const node of byId('views').querySelectorAll('button')) {
      node.setAttribute('aria-pressed', String(node.dataset.view === this.view));
    }
    if (!this.pictures) return;
    const isOverlaid = this.view !== 'side' && this.hasBothSides();
    const names = isOverlaid ? [this.view] : ['golden', 'actual', 'diff'].filter((role) => this.bitmapOf(role));
    if (names.join() !== this.panes.map(({name}) => name).join()) this.makePanes(names);
    this.draw();
  }

  /** @param {string[]} names */
  makePanes(names) {
    this.panes = names.map((name) => ({name, caption: element('figcaption'), canvas: element('canvas')}));
    byId('panes').replaceChildren(...this.panes.map(({name, caption, canvas}) => {
      followGestures(canvas, this);
      return element('figure', '', caption, canvas, ...(name === 'slider' ? [this.divider.node] : []));
    }));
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

  /** Brings the strongest change to the middle or, if the pixels cannot be read, the bounds of all changes. */
  goToChange() {
    if (!this.pictures || !this.hasBothSides()) return;
    const {difference, entry: {result: {bounds}}} = this.pictures;
    const spot = difference && strongestChange(difference);
    const target = spot ? spot.box || [spot.pixel.x, spot.pixel.y, 1, 1] : bounds;
    if (!target) return;
    this.box = spot ? target : this.smallBounds();
    // A box takes up to two fifths of the pane, so a divider at one fifth is clear of it.
    const margin = this.box ? 2.5 : 1;
    const closest = Math.round((spot && !spot.box ? 8 : 16) * devicePixelRatio);
    const [x, y, width, height] = target;
    this.divider.place(0.2);
    this.moveTo({x: x + width / 2, y: y + height / 2}, Math.min(closest, this.zoomThatFits(margin * width, margin * height)));
    if (spot) this.readOut(spot.pixel);
    byId('panes').scrollIntoView({block: 'nearest'});
  }

  /** @param {Point} point */
  readOut({x, y}) {
    if (this.pictures) showReadout({x: Math.floor(x), y: Math.floor(y)}, this.pictures, this.wording);
  }

  /**
   * Also outlines the pixel, since a finger leaves no pointer on it.
   * @param {Point} point
   */
  pick(point) {
    this.box = [Math.floor(point.x), Math.floor(point.y), 1, 1];
    this.readOut(point);
    this.draw();
  }

  draw() {
    for (const {canvas} of this.panes) {  // This also clears it.
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    }
    const whole = this.whole();
    if (!whole || this.panes.length === 0) return;
    if (this.isFitted) {
      this.zoom = this.zoomThatFits(whole.width, whole.height);
      this.centre = {x: whole.width / 2, y: whole.height / 2};
    }
    for (const {name, caption, canvas} of this.panes) {
      caption.textContent = this.drawPane(name, canvas);
      if (this.box) this.drawBox(this.box, canvas);
    }
    byId('panes').classList.toggle('zoomed', !this.isFitted);
    byId('zoom').textContent = `${Math.round(100 * this.zoom)}%`;
  }

  /** @param {string} name @param {HTMLCanvasElement} canvas @return {string} Its caption. */
  drawPane(name, canvas) {
    const context = contextOf(canvas);
    const origin = this.originIn(canvas);
    const {roles} = this.wording;
    context.imageSmoothingEnabled = this.zoom < 1;
    /** @param {string} role */
    const paint = (role) => {
      const bitmap = this.bitmapOf(role);
      if (!bitmap) return '';
      const {width, height} = bitmap;
      context.drawImage(bitmap, origin.x, origin.y, width * this.zoom, height * this.zoom);
      return role === 'diff' ? roles.diff : `${roles[role]}, ${width} x ${height}`;
    };
    if (name === 'blink') return paint(this.blinkShowsGolden ? 'golden' : 'actual');
    if (name !== 'slider') return paint(name);

    const divider = Math.round(canvas.width * this.divider.share);
    paint('actual');
    context.clearRect(0, 0, divider, canvas.height);
    context.save();
    context.rect(0, 0, divider, canvas.height);
    context.clip();
    paint('golden');
    context.restore();
    return `${roles.golden} on the left, ${roles.actual} on the right`;
  }

  /**
   * In two colours, to show on any picture, and with a gap, to hide none of the pixels.
   * @param {Box} box @param {HTMLCanvasElement} canvas
   */
  drawBox([x, y, width, height], canvas) {
    const context = contextOf(canvas);
    const origin = this.originIn(canvas);
    const gap = 7 * devicePixelRatio;
    for (const [strokeStyle, thickness] of /** @type {const} */ ([['#000', 4], ['#0ff', 2]])) {
      Object.assign(context, {strokeStyle, lineWidth: thickness * devicePixelRatio});
      context.strokeRect(Math.round(origin.x + x * this.zoom - gap), Math.round(origin.y + y * this.zoom - gap),
          Math.round(width * this.zoom + 2 * gap), Math.round(height * this.zoom + 2 * gap));
    }
  }
}
