/**
 * Shows a long list a page at a time, so that the number of elements has a bound.
 * @template Item
 */
class Pager {
  /** @param {HTMLElement} parent @param {number} size @param {(item: Item, index: number) => HTMLElement} render */
  constructor(parent, size, render) {
    this.size = size;
    this.render = render;
    /** @type {Item[]} */
    this.items = [];
    this.start = 0;
    this.onTurn = () => {};
    this.list = element('div', 'items');
    this.range = element('span', 'faint');
    this.earlier = Object.assign(button('earlier', '‹', () => this.turn(-1)), {ariaLabel: 'Earlier page'});
    this.later = Object.assign(button('later', '›', () => this.turn(1)), {ariaLabel: 'Later page'});
    this.controls = element('div', 'pager', this.earlier, this.range, this.later);
    parent.append(this.list, this.controls);
  }

  /** @param {Item[]} items */
  show(items, start = 0) {
    Object.assign(this, {items, start});
    const end = Math.min(start + this.size, items.length);
    this.list.replaceChildren(...items.slice(start, end).map((item, offset) => this.render(item, start + offset)));
    this.controls.hidden = items.length <= this.size;
    this.range.textContent = `${withCommas(start + 1)} to ${withCommas(end)} of ${withCommas(items.length)}`;
    setEnabled(this.earlier, start > 0);
    setEnabled(this.later, end < items.length);
  }

  /** @param {number} by */
  turn(by) {
    const start = this.start + by * this.size;
    if (start < 0 || start >= this.items.length) return;
    this.show(this.items, start);
    this.list.children[0].scrollIntoView({block: 'nearest'});
    this.onTurn();
  }

  /**
   * Turns to the item's page, and gives its element.
   * @param {Item} item
   */
  reveal(item) {
    const index = this.items.indexOf(item);
    if (index < 0) return undefined;
    const offset = index % this.size;
    if (index - offset !== this.start) this.show(this.items, index - offset);
    return /** @type {HTMLElement} */ (this.list.children[offset]);
  }
}
