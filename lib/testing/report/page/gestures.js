/**
 * Drag to move; pinch, double-click or scroll with Ctrl to zoom. The plain wheel scrolls the page.
 * @param {HTMLCanvasElement} canvas
 * @param {Viewer} viewer
 */
function followGestures(canvas, viewer) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @param {MouseEvent} event */
  const placeOf = (event) => ({x: event.clientX, y: event.clientY});
  const grip = () => {
    const [a, b = a] = pressed.values();
    return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y)};
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    viewer.readOut(viewer.pointUnder(canvas, placeOf(event)));
  };
  canvas.onpointermove = (event) => {
    if (pressed.has(event.pointerId)) {
      const before = grip();
      pressed.set(event.pointerId, placeOf(event));
      const after = grip();
      const scrollsPage = event.pointerType === 'touch' && pressed.size === 1 && viewer.isFitted;
      if (!scrollsPage) viewer.panBy({x: after.x - before.x, y: after.y - before.y});
      if (before.spread > 0) viewer.zoomBy(after.spread / before.spread, viewer.pointUnder(canvas, after));
    }
    viewer.readOut(viewer.pointUnder(canvas, placeOf(event)));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.ondblclick = (event) => viewer.zoomBy(2, viewer.pointUnder(canvas, placeOf(event)));
  canvas.onwheel = (event) => {
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const wheelPerDoubling = 50;
    viewer.zoomBy(2 ** clamp(-event.deltaY / wheelPerDoubling, -1, 1), viewer.pointUnder(canvas, placeOf(event)));
  };
}

/** @param {HTMLCanvasElement} canvas @param {Viewer} viewer */
function makeDivider(canvas, viewer) {
  const divider = Object.assign(element('div'), {id: 'divider', tabIndex: 0});
  divider.setAttribute('role', 'slider');
  divider.setAttribute('aria-label', 'Divider between golden and actual');
  /** @param {number} share */
  const place = (share) => {
    viewer.divider = clamp(share, 0, 1);
    divider.style.left = `${100 * viewer.divider}%`;
    divider.setAttribute('aria-valuenow', String(Math.round(100 * viewer.divider)));
    viewer.draw();
  };
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    const box = canvas.getBoundingClientRect();
    if (divider.hasPointerCapture(event.pointerId)) place((event.clientX - box.left) / box.width);
  };
  divider.onkeydown = (event) => {
    const step = new Map([['ArrowLeft', -0.02], ['ArrowRight', 0.02], ['Home', -1], ['End', 1]]).get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    place(viewer.divider + step);
  };
  place(viewer.divider);
  return divider;
}
