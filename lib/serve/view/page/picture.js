/** Shows the frame as large as fits, turns drags into looks, and clicks into pixels. */
class Picture {
  /** @param {(turn: number, tilt: number) => void} onLook @param {(pixel: number[]) => void} onPick */
  constructor(onLook, onPick) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId('picture'));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d', {alpha: false}));
    this.onLook = onLook;
    this.onPick = onPick;
    this.fov = 0;
    /** @type {?number[]} */
    this.marked = null;
    /** @type {?{id: number, x: number, y: number, hasMoved: boolean}} */
    this.drag = null;
    this.listenToPointer();
    new ResizeObserver(() => this.fit()).observe(byId('stage'));
  }

  /** @param {Frame} frame */
  show({picture, reply}) {
    const isResized = this.canvas.width !== picture.width || this.canvas.height !== picture.height;
    this.fov = reply.lens.fov;
    drawPixels(this.context, picture);
    if (isResized) this.fit();
    this.mark(reply.probe ? reply.probe.pixel : null);
  }

  /** @param {?number[]} pixel */
  mark(pixel) {
    const {canvas} = this;
    if (!pixel && !this.marked) return;
    this.marked = pixel;
    byId('spot').hidden = !pixel;
    if (!pixel) return;
    const scale = canvas.offsetWidth / canvas.width;
    Object.assign(byId('spot').style,
        {left: `${canvas.offsetLeft + (pixel[0] + 0.5) * scale}px`, top: `${canvas.offsetTop + (pixel[1] + 0.5) * scale}px`});
  }

  /** It is enlarged only by whole numbers of the screen's pixels, since anything else would show false patterns. */
  fit() {
    const {canvas} = this;
    const {clientWidth, clientHeight} = byId('stage');
    const most = devicePixelRatio * Math.min(clientWidth / canvas.width, clientHeight / canvas.height);
    const scale = (most < 1 ? most : Math.floor(most)) / devicePixelRatio;
    const [width, height] = [canvas.width * scale, canvas.height * scale];
    const [left, top] = [Math.floor((clientWidth - width) / 2), Math.floor((clientHeight - height) / 2)];
    Object.assign(canvas.style, {left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`});
    canvas.classList.toggle('enlarged', most >= 1);
    this.mark(this.marked);
  }

  listenToPointer() {
    const {canvas} = this;
    canvas.onpointerdown = ({button, pointerId: id, clientX: x, clientY: y}) => {
      if (button !== 0 || this.drag) return;
      canvas.setPointerCapture(id);
      this.drag = {id, x, y, hasMoved: false};
    };
    canvas.onpointermove = (event) => this.follow(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (this.drag?.id !== event.pointerId) return;
      if (!this.drag.hasMoved && event.type === 'pointerup') this.onPick(this.pixelAt(event));
      this.drag = null;
    };
  }

  /**
   * A drag across the whole picture turns by twice its field of view.
   * @param {PointerEvent} event
   */
  follow({pointerId, clientX: x, clientY: y}) {
    const {drag} = this;
    const [leastDrag, widestFov] = [4, 120];
    if (drag?.id !== pointerId || (!drag.hasMoved && Math.hypot(x - drag.x, y - drag.y) < leastDrag)) return;
    const degrees = 2 * Math.min(this.fov, widestFov) / this.canvas.offsetWidth;
    this.onLook((x - drag.x) * degrees, (drag.y - y) * degrees / 2);
    Object.assign(drag, {x, y, hasMoved: true});
  }

  /** @param {PointerEvent} event */
  pixelAt(event) {
    const {width, height} = this.canvas;
    const [across, down] = sharesOf(this.canvas, event);
    return [clamp(Math.floor(across * width), 0, width - 1), clamp(Math.floor(down * height), 0, height - 1)];
  }
}

/**
 * How far across and down an element the pointer is, from 0 to 1.
 * @param {Element} node @param {MouseEvent} event
 */
function sharesOf(node, {clientX, clientY}) {
  const {left, top, width, height} = node.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}
