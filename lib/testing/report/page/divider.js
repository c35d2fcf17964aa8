/** The line between the two pictures of the slider view. */
class Divider {
  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    this.share = 0.5;
    const node = this.node = Object.assign(element('div'), {id: 'divider', tabIndex: 0});
    node.setAttribute('role', 'slider');
    node.setAttribute('aria-label', 'Divider between the two pictures');
    node.onpointerdown = (event) => node.setPointerCapture(event.pointerId);
    node.onpointermove = (event) => {
      const box = /** @type {Element} */ (node.parentElement).getBoundingClientRect();
      if (node.hasPointerCapture(event.pointerId)) this.moveTo((event.clientX - box.left) / box.width);
    };
    node.onkeydown = (event) => {
      const step = new Map([['ArrowLeft', -0.02], ['ArrowRight', 0.02], ['Home', -1], ['End', 1]]).get(event.key);
      if (step === undefined) return;
      event.preventDefault();
      this.moveTo(this.share + step);
    };
    this.place(this.share);
  }

  /** @param {number} share Of the pane's width. */
  place(share) {
    this.share = clamp(share, 0, 1);
    this.node.style.left = `${100 * this.share}%`;
    this.node.setAttribute('aria-valuenow', String(Math.round(100 * this.share)));
  }

  /** @param {number} share */
  moveTo(share) {
    this.place(share);
    this.onMove();
  }
}
