/** The list of all cases, and the search that narrows it. */
class Sidebar {
  /** @param {Run} run */
  constructor(run) {
    this.box = /** @type {HTMLInputElement} */ (byId('search'));
    this.rows = new Map(run.entries.map((entry) => {
      const {name, status, message, cause_texts: causes = [], findings = [], changes = []} = entry.result;
      const row = link(addressOf(entry), '', element('span', `badge ${status}`, status), element('span', 'label', name));
      row.title = name;
      const reasons = entry.group ? [entry.group.id, entry.group.title, ...findings, ...changes.map(surfaceName)] : findings;
      const words = [status, name, status === 'pass' ? '' : message, ...(entry.result.has_recipe ? causes : []), ...reasons];
      return [entry, {row, text: words.join('\n').toLowerCase()}];
    }));
    this.found = run.entries;
    /** @type {?HTMLElement} */
    this.current = null;
    this.box.oninput = () => this.search();
    byId('menu').onclick = () => this.setOpen(!document.body.classList.contains('browsing'));
    byId('cases').onclick = () => this.setOpen(false);
    this.search();
  }

  /**
   * On a small screen the list covers the page.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    document.body.classList.toggle('browsing', isOpen);
    byId('menu').setAttribute('aria-expanded', String(isOpen));
  }

  focusSearch() {
    this.setOpen(true);
    this.box.select();
  }

  search() {
    const words = this.box.value.toLowerCase().split(/\s+/);
    const list = document.createDocumentFragment();
    this.found = [];
    for (const [entry, {row, text}] of this.rows) {
      if (!words.every((word) => text.includes(word))) continue;
      this.found.push(entry);
      list.append(row);
    }
    byId('cases').replaceChildren(list);
    byId('matches').textContent = this.box.value ? `${this.found.length} found. Enter opens the first.` : '';
  }

  /** @param {Entry} [entry] */
  select(entry) {
    if (this.current) this.current.removeAttribute('aria-current');
    const item = entry && this.rows.get(entry);
    this.current = item ? item.row : null;
    if (!this.current) return;
    this.current.setAttribute('aria-current', 'page');
    this.current.scrollIntoView({block: 'nearest'});
  }

  /** @param {Marks} marks */
  showMarks(marks) {
    for (const [entry, {row}] of this.rows) {
      if (decisionOf(entry)) row.dataset.mark = marks.of(entry) || '';
    }
  }
}
