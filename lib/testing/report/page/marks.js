/** The user's decisions. A mark belongs to one picture, so it lapses when a later run draws another. */
class Marks {
  /** @param {Run} run @param {() => void} onChange */
  constructor(run, onChange) {
    this.run = run;
    this.onChange = onChange;
    this.storageKey = `marks ${location.pathname}`;
    /** @type {Map<string, Mark>} */
    this.marks = new Map(recall(this.storageKey));
    /** @type {WeakMap<Element, Entry[]>} */
    this.entriesOfButtons = new WeakMap();
    addEventListener('storage', () => {  // From another tab.
      this.marks = new Map(recall(this.storageKey));
      onChange();
    });
  }

  /** @param {Entry} entry */
  static keyOf({result}) {
    if (result.removal) return `orphan ${result.removal.digest} ${result.name}`;
    return result.accept ? `${result.accept.actual_digest} ${result.name}` : '';
  }

  /** @param {Entry} entry */
  of(entry) {
    return this.marks.get(Marks.keyOf(entry));
  }

  /** @param {Mark} mark */
  entriesWith(mark, entries = this.run.open) {
    return entries.filter((entry) => this.of(entry) === mark);
  }

  /**
   * Marks the entries or, if all have that mark, clears it.
   * @param {Entry[]} entries
   * @param {Mark} mark
   */
  toggle(entries, mark) {
    const markable = entries.filter((entry) => mark === 'accept' ? canBeAccepted(entry) : entry.group);
    const clears = markable.every((entry) => this.of(entry) === mark);
    for (const key of markable.map(Marks.keyOf)) {
      if (clears) this.marks.delete(key);
      else this.marks.set(key, mark);
    }
    const current = new Set([...this.run.open, ...this.run.removable].map(Marks.keyOf));
    remember(this.storageKey, [...this.marks].filter(([key]) => current.has(key)));
    this.onChange();
  }

  /** @param {Entry[]} entries */
  buttonsFor(entries) {
    const buttons = element('span', 'marks');
    /** @type {(mark: Mark, label: string) => void} */
    const add = (mark, label) => {
      const button = element('button', mark, entries.length > 1 ? `${label} all` : label);
      button.onclick = () => this.toggle(entries, mark);
      buttons.append(button);
    };
    if (entries.some(canBeAccepted)) add('accept', entries[0].kind === 'orphan' ? 'Delete' : 'Accept');
    if (entries.some((entry) => entry.group)) add('reject', 'Reject');
    this.entriesOfButtons.set(buttons, entries);
    return buttons;
  }

  refreshButtons() {
    for (const buttons of document.querySelectorAll('.marks')) {
      const marks = (this.entriesOfButtons.get(buttons) || []).map((entry) => this.of(entry));
      for (const button of buttons.children) {
        const count = marks.filter((mark) => mark === button.className).length;
        button.setAttribute('aria-pressed', count > 0 && count < marks.length ? 'mixed' : String(count > 0));
      }
    }
  }

  progress() {
    const accepted = this.entriesWith('accept').length;
    const rejected = this.entriesWith('reject').length;
    const deleted = this.entriesWith('accept', this.run.removable).length;
    const counts = [`${accepted} accepted`, `${rejected} rejected`, `${this.run.open.length - accepted - rejected} undecided`];
    return [...(this.run.open.length > 0 ? counts : []), ...(deleted > 0 ? [`${deleted} to delete`] : [])].join(', ');
  }
}
