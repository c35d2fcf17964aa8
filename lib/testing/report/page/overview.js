/** The first page, with a card for each group; or all the cases of one group. */
class Overview {
  /** @param {Run} run @param {Marks} marks */
  constructor(run, marks) {
    this.run = run;
    this.marks = marks;
    /** @type {Map<Element, () => void>} */
    this.waiting = new Map();
    /** @type {Map<HTMLElement, Entry>} */
    this.labels = new Map();
    this.observer = new IntersectionObserver((changes) => {
      for (const {target, isIntersecting} of changes) {
        const load = this.waiting.get(target);
        if (isIntersecting && load && this.waiting.delete(target)) load();
      }
    }, {rootMargin: '400px'});
  }

  /** @param {Group} [only] */
  show(only) {
    this.observer.disconnect();
    this.waiting.clear();
    this.labels.clear();
    const {groups, results} = this.run;
    const examples = 5;
    const cards = only ? [this.groupCard(only, Infinity)] : [
      ...this.listCard('Cases that could not be run', this.run.withStatus('error')),
      ...groups.map((group) => this.groupCard(group, examples)),
      ...this.listCard(results.kind === 'folders' ? 'Pictures that were not produced' : 'Goldens without a case',
          this.run.withStatus('orphan', 'pruned')),
      ...this.listCard('Updated goldens', this.run.withStatus('updated')),
    ];
    const causes = groups.length > 0 ? `; ${counted(groups.length, 'group')} to decide` : '';
    byId('tally').textContent = this.run.tally() + causes;
    const notes = [results.prune_refusal, results.common_cause].filter(Boolean);
    byId('common-cause').textContent = notes.map((note) => `Note: ${note}.`).join(' ');
    byId('groups').replaceChildren(...cards);
  }

  showMarks() {
    for (const [label, entry] of this.labels) label.dataset.mark = this.marks.of(entry) || '';
  }

  /** @param {Group} group @param {number} most */
  groupCard({id, title, entries}, most) {
    const thumbnails = entries.slice(0, most).map((entry, index) => this.thumbnail(entry, index === 0));
    const count = link({group: id}, '', `${entries.length > most ? 'All ' : ''}${counted(entries.length, 'case')}`);
    const heading = element('h3', '', `${counted(entries.length, 'case')}: ${title}`);
    return element('article', 'card group',
        element('div', 'heading', heading, this.marks.buttonsFor(entries)),
        element('div', 'thumbnails', ...thumbnails),
        element('p', 'faint', count, ` in group ${id}`));
  }

  /**
   * The first of a group also shows its difference.
   * @param {Entry} entry
   * @param {boolean} isFirst
   */
  thumbnail(entry, isFirst) {
    const shown = ['golden', 'actual', ...(isFirst ? ['diff'] : [])].filter((kind) => (entry.result.pictures || {})[kind]);
    const pictures = element('div', 'pictures');
    const label = element('span', 'label', entry.result.name);
    this.labels.set(label, entry);
    this.waiting.set(pictures, async () => {
      for (const kind of shown) {
        const src = await pictureAddress(entry, kind);
        if (src) pictures.append(Object.assign(element('img'), {src, alt: captionOf(kind), title: captionOf(kind)}));
      }
    });
    this.observer.observe(pictures);
    const legend = element('span', 'faint', isFirst ? ` (${shown.map(captionOf).join(', ')})` : '');
    return link(addressOf(entry), 'thumbnail', pictures, label, legend);
  }

  /** @param {string} title @param {Entry[]} entries */
  listCard(title, entries) {
    if (entries.length === 0) return [];
    const most = 10;
    const lines = entries.slice(0, most).map((entry) => {
      const {name, status, message} = entry.result;
      return element('p', '', link(addressOf(entry), '', name), status === 'error' ? `: ${message}` : '');
    });
    const rest = entries.length > most ? `The list of cases has ${entries.length - most} more.` : '';
    const buttons = entries[0].kind === 'orphan' ? this.marks.buttonsFor(entries.filter(canBeAccepted)) : '';
    const heading = element('div', 'heading', element('h3', '', `${title}: ${entries.length}`), buttons);
    return [element('article', 'card', heading, ...lines, element('p', 'faint', rest))];
  }
}
