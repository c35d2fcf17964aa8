/** The map from above, with the numbers of the draft's stops. */
class MapView {
  /** @param {(point: number[]) => void} onPick */
  constructor(onPick) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId('map'));
    this.area = [[0, 0], [1, 1]];
    this.canvas.onclick = (event) => {
      const [least, most] = this.area;
      onPick(sharesOf(this.canvas, event).map((share, axis) => least[axis] + share * (most[axis] - least[axis])));
    };
  }

  /** @param {Pixels} map @param {number[][]} area @param {Stop[]} stops */
  show(map, area, stops) {
    const {canvas} = this;
    const [[left, top], [right, bottom]] = this.area = area;
    const context = contextOf(canvas);
    drawPixels(context, map);
    if (stops.length === 0) return;
    Object.assign(context, {font: 'bold 15px sans-serif', textAlign: 'center', fillStyle: '#ffe14d', lineWidth: 3});
    for (const [index, {player: {x, y}}] of stops.entries()) {
      const [column, row] = [(x - left) / (right - left) * canvas.width, (y - top) / (bottom - top) * canvas.height + 5];
      context.strokeText(String(index + 1), column, row);
      context.fillText(String(index + 1), column, row);
    }
  }
}
