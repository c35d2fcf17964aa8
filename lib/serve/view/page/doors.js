/** The doors that are sliding open or shut. */
class SlidingDoors {
  constructor() {
    /** @type {Map<string, {from: number, to: number, since: number}>} By cell. */
    this.slides = new Map();
  }

  /** @param {Required<Reply>['door']} door */
  toggle({cell, open}) {
    const slide = this.slides.get(cell);
    this.slides.set(cell, {from: open, to: slide ? 1 - slide.to : open < 1 ? 1 : 0, since: performance.now()});
  }

  stop() {
    this.slides.clear();
  }

  /** @return {Doors} Where they are by now. Those that have arrived are given once. */
  take() {
    const milliseconds = 400;
    return Object.fromEntries([...this.slides].map(([cell, {from, to, since}]) => {
      const way = (performance.now() - since) / milliseconds;
      if (way < Math.abs(to - from)) return [cell, from + Math.sign(to - from) * way];
      this.slides.delete(cell);
      return [cell, to];
    }));
  }
}
