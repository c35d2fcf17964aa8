'use strict';

/**
 * @typedef {{kind: string, cell: ?number[], face: ?string, sprite?: number, pixels: number,
 *            moved: number}} Change
 * @typedef {{name: string, status: string, message: string, findings?: string[],
 *            changes?: Change[], reproduce?: string}} Case
 * @typedef {{index: number, result: Case, row: HTMLElement, words: string}} Entry
 * @typedef {{x: number, y: number}} Point
 */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/**
 * Users' text only ever enters the page through textContent.
 * @type {(tag: string, text?: string, className?: string) => any}
 */
const element = (tag, text = '', className = '') =>
    Object.assign(document.createElement(tag), {textContent: text, className});

/** @type {{cases: Case[], orphans: string[], pruned: boolean, common_cause: ?string}} */
const results = JSON.parse(byId('results').textContent);

/** A decoded picture, and its pixel values. */
class Picture {
  /** @param {HTMLImageElement} image */
  constructor(image) {
    this.image = image;
    const canvas = Object.assign(element('canvas'), {width: image.width, height: image.height});
    const context = canvas.getContext('2d', {willReadFrequently: true});
    context.drawImage(image, 0, 0);
    // Browsers do not let a page read the pixels of a linked file.
    /** @type {?Uint8ClampedArray} */
    this.values = image.src.startsWith('data:') ?
        context.getImageData(0, 0, image.width, image.height).data : null;
  }

  /** @param {string} id @return {Promise<?Picture>} */
  static load(id) {
    return new Promise((resolve) => {
      if (!byId(id)) return resolve(null);
      const image = new Image();
      image.onload = () => resolve(new Picture(image));
      image.onerror = () => resolve(null);
      image.src = byId(id).textContent;
    });
  }

  /** @param {Point} point @return {?number[]} */
  at({x, y}) {
    if (!this.values || x < 0 || y < 0 || x >= this.image.width || y >= this.image.height) return null;
    const start = 4 * (y * this.image.width + x);
    return [...this.values.subarray(start, start + 4)];
  }
}

/** The panes, which share one zoom and one centre. */
class Viewer {
  /** @type {Object<string, ?Picture>} */ pictures = {};
  /** @type {Point} */ centre = {x: 0, y: 0};
  mode = 'side';
  zoom = 1;
  fitted = true;
  blinkShowsGolden = true;

  /** @param {Object<string, ?Picture>} pictures */
  show(pictures) {
    this.pictures = pictures;
    byId('viewer').hidden = !pictures.actual;
    byId('modes').hidden = byId('zoom-change').hidden = !pictures.golden;
    byId('readout').textContent = 'Point at a pixel for its values. Drag to move; scroll to zoom.';
    this.fitted = true;
    this.setMode(this.mode);
  }

  /** @param {string} mode */
  setMode(mode) {
    this.mode = mode;
    for (const button of byId('modes').children) {
      button.setAttribute('aria-pressed', String(button.dataset.mode === mode));
    }
    const overlaid = mode !== 'side' && this.pictures.golden;
    const panes = overlaid ? [mode] : ['golden', 'actual', 'diff'].filter((name) => this.pictures[name]);
    byId('slider').hidden = panes[0] !== 'slider';
    byId('panes').replaceChildren(...panes.map((name) => this.makePane(name)));
    this.draw();
  }

  /** @param {string} name @return {HTMLElement} */
  makePane(name) {
    const canvas = element('canvas');
    canvas.dataset.pane = name;
    canvas.onpointerdown = (/** @type {PointerEvent} */ event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1) {
        const scale = devicePixelRatio / this.zoom;
        this.moveTo({x: this.centre.x - event.movementX * scale, y: this.centre.y - event.movementY * scale}, this.zoom);
      }
      this.readOut(this.pointUnder(canvas, event));
    };
    canvas.onwheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 2 : 0.5, this.pointUnder(canvas, event));
    };
    const figure = element('figure');
    figure.append(element('figcaption'), canvas);
    return figure;
  }

  /** Whole device pixels, so that picture pixels stay sharp. @param {HTMLCanvasElement} canvas @return {Point} */
  originIn(canvas) {
    return {x: Math.round(canvas.width / 2 - this.centre.x * this.zoom),
            y: Math.round(canvas.height / 2 - this.centre.y * this.zoom)};
  }

  /** @param {HTMLCanvasElement} canvas @param {MouseEvent} event @return {Point} */
  pointUnder(canvas, event) {
    const origin = this.originIn(canvas);
    return {x: (event.offsetX * devicePixelRatio - origin.x) / this.zoom,
            y: (event.offsetY * devicePixelRatio - origin.y) / this.zoom};
  }

  /** @param {Point} centre @param {number} zoom */
  moveTo(centre, zoom) {
    Object.assign(this, {centre, zoom, fitted: false});
    this.draw();
  }

  /** @param {number} factor @param {Point} fixed */
  zoomBy(factor, fixed = this.centre) {
    const zoom = 2 ** Math.min(7, Math.max(-5, Math.round(Math.log2(this.zoom * factor))));
    const keep = this.zoom / zoom;
    this.moveTo({x: fixed.x + (this.centre.x - fixed.x) * keep, y: fixed.y + (this.centre.y - fixed.y) * keep}, zoom);
  }

  fit() {
    this.fitted = true;
    this.draw();
  }

  /** Zooms in on the middle one of the red pixels in the difference. */
  goToChange() {
    const diff = this.pictures.diff;
    if (!diff?.values) return;
    const marked = [];
    for (let i = 0; i < diff.values.length; i += 4) if (diff.values[i + 1] === 0) marked.push(i / 4);
    if (marked.length === 0) return;
    const middle = marked[marked.length >> 1];
    const point = {x: middle % diff.image.width + 0.5, y: Math.floor(middle / diff.image.width) + 0.5};
    this.moveTo(point, 16);
    this.readOut(point);
  }

  /** @param {Point} point */
  readOut(point) {
    const pixel = {x: Math.floor(point.x), y: Math.floor(point.y)};
    const parts = [];
    for (const name of ['golden', 'actual']) {
      const value = this.pictures[name]?.at(pixel);
      if (!value) continue;
      const swatch = element('i');
      swatch.style.background = `rgb(${value.slice(0, 3)})`;
      parts.push(swatch, ` ${name} ${value.slice(0, value[3] === 255 ? 3 : 4).join(', ')}`);
    }
    byId('readout').replaceChildren(...(parts.length ? [`(${pixel.x}, ${pixel.y})`, ...parts] : []));
  }

  draw() {
    const whole = (this.pictures.diff ?? this.pictures.actual)?.image;
    if (!whole) return;
    for (const canvas of byId('panes').querySelectorAll('canvas')) {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      if (this.fitted) {
        const most = Math.min(canvas.width / whole.width, canvas.height / whole.height);
        this.zoom = most >= 2 ? Math.floor(most) : most;
        this.centre = {x: whole.width / 2, y: whole.height / 2};
      }
      this.drawPane(canvas);
    }
    byId('zoom').textContent = `${Math.round(100 * this.zoom)}%`;
  }

  /** @param {HTMLCanvasElement} canvas */
  drawPane(canvas) {
    const context = canvas.getContext('2d');
    const origin = this.originIn(canvas);
    context.imageSmoothingEnabled = this.zoom < 1;
    const paint = (/** @type {string} */ name) => {
      const {image} = this.pictures[name];
      context.drawImage(image, origin.x, origin.y, image.width * this.zoom, image.height * this.zoom);
    };
    let shown = canvas.dataset.pane;
    if (shown === 'blink') shown = this.blinkShowsGolden ? 'golden' : 'actual';
    canvas.previousSibling.textContent =
        {slider: 'golden on the left, actual on the right', diff: 'difference'}[shown] ?? shown;
    if (shown !== 'slider') return paint(shown);

    const divider = Math.round(canvas.width * byId('slider').value / 100);
    paint('actual');
    context.clearRect(0, 0, divider, canvas.height);
    context.fillStyle = '#ff00ff';
    context.fillRect(divider, 0, 1, canvas.height);
    context.rect(0, 0, divider, canvas.height);
    context.clip();
    paint('golden');
  }

  blink() {
    if (this.mode !== 'blink') return;
    this.blinkShowsGolden = !this.blinkShowsGolden;
    this.draw();
  }
}

const viewer = new Viewer();
const ORDER = ['fail', 'error', 'missing', 'updated', 'pass'];

/** @type {Entry[]} */
const entries = results.cases.map((result, index) => {
  const row = element('li');
  row.setAttribute('role', 'option');
  row.title = result.name;
  row.append(element('span', result.status, `badge ${result.status}`), element('span', result.name, 'label'));
  return {index, result, row, words: `${result.status} ${result.name}`.toLowerCase()};
}).sort((a, b) => ORDER.indexOf(a.result.status) - ORDER.indexOf(b.result.status));

/** @type {?Entry} */
let selected = null;

/** @param {Change} change @return {HTMLElement} */
function changeRow({kind, cell, face, sprite, pixels, moved}) {
  const side = face === 'top' ? 'top' : `${face} face`;
  const name = cell ? `${kind} (${cell.join(', ')}), ${side}` : `${kind} ${sprite ?? ''}`;
  const row = element('tr');
  row.append(...[name, pixels.toLocaleString('en'), `${Math.floor(100 * moved / pixels)}%`].map((text) => element('td', text)));
  return row;
}

/** @param {Entry} entry */
async function select(entry) {
  selected?.row.removeAttribute('aria-selected');
  selected = entry;
  entry.row.setAttribute('aria-selected', 'true');
  entry.row.scrollIntoView({block: 'nearest'});

  const {name, status, message, findings = [], changes = [], reproduce = ''} = entry.result;
  Object.assign(byId('status'), {textContent: status, className: `badge ${status}`});
  byId('name').textContent = name;
  byId('message').textContent = message;
  byId('findings').replaceChildren(...findings.map((finding) => element('li', finding)));
  const mostRows = 15;
  byId('changes').replaceChildren(...changes.slice(0, mostRows).map(changeRow));
  if (changes.length > mostRows) byId('changes').insertRow().append(element('td', `and ${changes.length - mostRows} more`));
  const map = byId(`map-${entry.index}`);
  if (map) byId('map').src = map.textContent;
  byId('where').hidden = !map;
  byId('reproduce').textContent = reproduce;
  byId('again').hidden = !reproduce;

  const [golden, actual, diff] =
      await Promise.all(['golden', 'actual', 'diff'].map((kind) => Picture.load(`${kind}-${entry.index}`)));
  if (selected !== entry) return;
  viewer.show({golden, actual, diff});
  document.body.dataset.shown = name;
}

/** @param {number} by */
function step(by) {
  const visible = entries.filter((entry) => !entry.row.hidden);
  const next = visible[visible.indexOf(selected) + by];
  if (next) select(next);
}

function search() {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  for (const entry of entries) entry.row.hidden = !words.every((word) => entry.words.includes(word));
  byId('no-match').hidden = entries.some((entry) => !entry.row.hidden);
  if (selected?.row.hidden) step(1);
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}
const switchTheme = () => setTheme(document.documentElement.dataset.theme !== 'dark');

/** @type {Object<string, () => void>} */
const KEYS = {
  'j': () => step(1),
  'k': () => step(-1),
  'ArrowDown': () => step(1),
  'ArrowUp': () => step(-1),
  '/': () => byId('search').focus(),
  'Escape': () => byId('search').blur(),
  '1': () => viewer.setMode('side'),
  '2': () => viewer.setMode('slider'),
  '3': () => viewer.setMode('blink'),
  '+': () => viewer.zoomBy(2),
  '=': () => viewer.zoomBy(2),
  '-': () => viewer.zoomBy(0.5),
  '0': () => viewer.fit(),
  'z': () => viewer.goToChange(),
  't': switchTheme,
};

function listen() {
  document.onkeydown = (event) => {
    const typing = event.target === byId('search') && event.key.length === 1;
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
    event.preventDefault();
    KEYS[event.key]();
  };
  for (const entry of entries) entry.row.onclick = () => select(entry);
  for (const button of byId('modes').children) button.onclick = () => viewer.setMode(button.dataset.mode);
  const buttons = {'zoom-in': '+', 'zoom-out': '-', 'zoom-fit': '0', 'zoom-change': 'z', 'theme': 't'};
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = KEYS[key];
  byId('search').oninput = search;
  byId('slider').oninput = window.onresize = () => viewer.draw();
  setInterval(() => viewer.blink(), 500);
}

function showOverview() {
  const counts = ORDER.map((status) => [entries.filter((entry) => entry.result.status === status).length, status]);
  const tally = counts.filter(([count]) => count > 0).map((pair) => pair.join(' ')).join(', ') || 'No cases';
  byId('tally').textContent = tally;
  document.title = `gridcast: ${tally}`;
  byId('cases').append(...entries.map((entry) => entry.row));
  byId('common-cause').hidden = !results.common_cause;
  byId('common-cause').textContent = `Note: ${results.common_cause}.`;
  const orphans = byId('orphans');
  orphans.hidden = results.orphans.length === 0;
  orphans.firstChild.textContent = `Orphan goldens${results.pruned ? ', pruned' : ''}: ${results.orphans.length}`;
  orphans.lastChild.append(...results.orphans.map((name) => element('li', name)));
}

setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
showOverview();
listen();
step(1);
