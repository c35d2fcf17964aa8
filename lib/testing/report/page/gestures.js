/**
 * Drag to move; pinch, double-click or scroll with Ctrl to zoom. The plain wheel scrolls the page.
 * A mouse reads the pixel under it. A finger reads one only by a tap, so that a swipe leaves the values as they are.
 * @param {HTMLCanvasElement} canvas
 * @param {Viewer} viewer
 */
function followGestures(canvas, viewer) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {?Point} Where a single finger came down, until it moves away. */
  let tap = null;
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
    tap = event.pointerType === 'touch' && pressed.size === 1 ? placeOf(event) : null;
  };
  canvas.onpointermove = (event) => {
    const isTouch = event.pointerType === 'touch';
    const tapSlack = 8;
    if (tap && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) <= tapSlack) return;
    tap = null;
    if (pressed.has(event.pointerId)) {
      const before = grip();
      pressed.set(event.pointerId, placeOf(event));
      const after = grip();
      const scrollsPage = isTouch && pressed.size === 1 && viewer.isFitted;
      if (!scrollsPage) viewer.panBy({x: after.x - before.x, y: after.y - before.y});
      if (before.spread > 0) viewer.zoomBy(after.spread / before.spread, viewer.pointUnder(canvas, after));
    }
    if (!isTouch) viewer.readOut(viewer.pointUnder(canvas, placeOf(event)));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    if (tap && event.type === 'pointerup') viewer.pick(viewer.pointUnder(canvas, tap));
    tap = null;
  };
  canvas.ondblclick = (event) => viewer.zoomBy(2, viewer.pointUnder(canvas, placeOf(event)));
  canvas.onwheel = (event) => {
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const wheelPerDoubling = 50;
    viewer.zoomBy(2 ** clamp(-event.deltaY / wheelPerDoubling, -1, 1), viewer.pointUnder(canvas, placeOf(event)));
  };
}
