/** Chooses the path, and edits the draft. */
class PathPanel {
  /** @param {Draft} draft @param {() => void} onChange @param {(stop: Stop) => void} onVisit */
  constructor(draft, onChange, onVisit) {
    this.draft = draft;
    this.onChange = onChange;
    this.onVisit = onVisit;
    byId('copy-path').onclick = () => {
      if (draft.path()) copy('the path', draft.text());
      else showNote('First drop two keyframes or two route points');
    };
    this.show();
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.draft.save();
    this.show();
    this.onChange();
  }

  show() {
    const {draft, draft: {state}} = this;
    showChoice('path-kind', ['scene', 'keyframes', 'route'], (name) => name === state.kind,
        (name) => this.edit(() => state.kind = /** @type {PathKind} */ (name)));
    showChoice('style', draft.styleNames(), (name) => state.style[name],
        (name) => this.edit(() => state.style[name] = !state.style[name]));
    byId('draft').hidden = state.kind === 'scene';
    byId('stops').replaceChildren(...draft.stops().map((stop, index) => this.rowOf(stop, index)));
    setEnabled(byId('copy-path'), draft.path() !== null);
  }

  /** @param {Stop} stop @param {number} index */
  rowOf(stop, index) {
    const {x, y} = stop.player;
    const remove = button('remove', '×', () => this.edit(() => this.draft.stops().splice(index, 1)));
    remove.setAttribute('aria-label', `Remove number ${index + 1}`);
    return element('li', 'row', button('where', `${index + 1}: (${brief(x)}, ${brief(y)})`, () => this.onVisit(stop)),
        ...(this.draft.state.kind === 'keyframes' ? [this.timeBoxOf(index), 's'] : []), remove);
  }

  /** @param {number} index */
  timeBoxOf(index) {
    const stops = this.draft.stops();
    const leastGap = 0.1;
    const box = Object.assign(element('input'), {type: 'number', step: 'any', value: String(stops[index].time)});
    box.setAttribute('aria-label', `Time of keyframe ${index + 1}`);
    box.onchange = () => {
      const earliest = index > 0 ? stops[index - 1].time + leastGap : 0;
      const latest = LONGEST_DRAFT_SECONDS - (stops[stops.length - 1].time - stops[index].time);
      if (Number.isFinite(box.valueAsNumber)) this.draft.retime(index, clamp(box.valueAsNumber, earliest, latest));
      // The rows stay, or a click that ends the typing would lose its target.
      byId('stops').querySelectorAll('input').forEach((other, row) => other.value = String(stops[row].time));
      this.draft.save();
      this.onChange();
    };
    return box;
  }
}
