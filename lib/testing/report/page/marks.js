/** The user's decisions. A mark belongs to one picture, so it lapses when a later run draws another. */
class Marks {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.markable = run.entries.filter(({decision}) => decision);
    this.storageKey = `marks ${location.pathname}`;
    /** @type {Map<string, Mark>} */
    this.marks = new Map(recall(this.storageKey));
    /** @type {[string, Mark|undefined][][]} For each step, what its keys had before it. */
    this.history = [];
    /** @type {WeakMap<Element, () => void>} */
    this.updates = new WeakMap();
    addEventListener('storage', () => {  // From another tab.
      this.marks = new Map(recall(this.storageKey));
      this.updateWatchers();
    });
  }

  /** @param {Entry} entry */
  of({decision}) {
    return decision ? this.marks.get(decision.key) : undefined;
  }

  /** @param {Mark|undefined} mark */
  entriesWith(mark, entries = this.markable) {
    return entries.filter((entry) => this.of(entry) === mark);
  }

  /** The cases to accept and the goldens to delete. */
  toAccept() {
    return this.entriesWith('accept').filter((entry) => canHave(entry, 'accept'));
  }

  /** @param {Entry} entry @param {Mark} mark */
  toggle(entry, mark) {
    if (canHave(entry, mark)) this.change([entry], this.of(entry) === mark ? undefined : mark);
  }

  /**
   * Rejections stay, so that no picture which was found wrong is accepted along with others.
   * @param {Entry[]} entries @param {Mark} mark
   */
  markAll(entries, mark) {
    this.change(entries.filter((entry) => canHave(entry, mark) && this.of(entry) !== 'reject'), mark);
  }

  /** @param {Entry[]} entries */
  clear(entries) {
    this.change(entries, undefined);
  }

  undo() {
    this.apply(this.history.pop() || []);
  }

  /** @param {Entry[]} entries @param {Mark|undefined} mark */
  change(entries, mark) {
    const mostSteps = 100;
    const keys = entries.flatMap((entry) => entry.decision && this.of(entry) !== mark ? [entry.decision.key] : []);
    if (keys.length === 0) return;
    this.history.push(keys.map((key) => [key, this.marks.get(key)]));
    if (this.history.length > mostSteps) this.history.shift();
    this.apply(keys.map((key) => [key, mark]));
  }

  /** @param {[string, Mark|undefined][]} changes */
  apply(changes) {
    for (const [key, mark] of changes) {
      if (mark) this.marks.set(key, mark);
      else this.marks.delete(key);
    }
    const current = new Set(this.markable.map(({decision}) => decision && decision.key));
    remember(this.storageKey, [...this.marks].filter(([key]) => current.has(key)));
    this.updateWatchers();
  }

  /**
   * Calls `update` now, and after each change for as long as the node is in the page.
   * @template {HTMLElement} Watcher
   * @param {Watcher} node @param {() => void} update
   */
  watch(node, update) {
    node.dataset.watchesMarks = '';
    this.updates.set(node, update);
    update();
    return node;
  }

  updateWatchers() {
    for (const node of document.querySelectorAll('[data-watches-marks]')) this.updates.get(node)?.();
  }

  progress() {
    const {canBeMarked, brokenCount, results: {open}} = this.run;
    const accepted = this.entriesWith('accept');
    const deleted = totalOf(accepted.filter(({group}) => !group.isOpen));
    const taken = totalOf(accepted) - deleted;
    const rejected = totalOf(this.entriesWith('reject'));
    /** @type {(count: number, word: string, isShown?: boolean) => string[]} */
    const part = (count, word, isShown = count > 0) => isShown && canBeMarked ? [`${withCommas(count)} ${word}`] : [];
    return [
      ...part(taken, 'accepted', open > 0),
      ...part(rejected, 'rejected', open > 0),
      ...part(open - taken - rejected, 'undecided', open > 0),
      ...part(brokenCount, 'broken'),
      ...part(deleted, 'to delete'),
    ].join(', ');
  }
}
