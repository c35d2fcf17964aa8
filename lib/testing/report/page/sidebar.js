/** The list of all that the search has found. Only one row is a stop for Tab. */
class Sidebar {
  /** @param {Run} run @param {Marks} marks @param {Search} search */
  constructor(run, marks, search) {
    this.run = run;
    this.search = search;
    this.box = /** @type {HTMLInputElement} */ (byId('search'));
    /** @type {Pager<Entry>} */
    this.pager = new Pager(byId('cases'), 500, (entry) => {
      const row = link(addressOf(entry), '', run.wording.badgeOf(entry), element('span', 'label', entry.result.name));
      row.tabIndex = -1;
      return withSubject(showingMark(marks, entry, row), {entry, group: entry.group});
    });
    this.pager.list.tabIndex = -1;  // Firefox would make a stop of whatever scrolls.
    this.pager.list.onclick = () => this.setOpen(false);
    this.pager.onTurn = () => this.setTabStop();
    byId('menu').onclick = () => this.setOpen(!document.body.classList.contains('browsing'));
  }

  /**
   * On a small screen the list takes the place of the content.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    document.body.classList.toggle('browsing', isOpen);
    byId('menu').setAttribute('aria-expanded', String(isOpen));
    if (isOpen) this.pager.list.querySelector('[aria-current]')?.scrollIntoView({block: 'nearest'});
  }

  focusSearch() {
    this.setOpen(true);
    this.box.focus();
    this.box.select();
  }

  hasFocusInList() {
    return this.pager.list.contains(document.activeElement) && byId('sidebar').offsetHeight > 0;
  }

  showFound() {
    const {found, text} = this.search;
    this.pager.show(found);
    const advice = found.length > 0 ? 'Enter opens the first.' : this.run.omissions();
    byId('matches').textContent = text ? `${withCommas(totalOf(found))} found. ${advice}` : '';
  }

  /** @param {Entry} [entry] @return Its row, if the list has it. */
  select(entry) {
    this.pager.list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const row = entry && this.pager.reveal(entry);
    row?.setAttribute('aria-current', 'page');
    row?.scrollIntoView({block: 'nearest'});
    this.setTabStop();
    return row;
  }

  setTabStop() {
    const {list} = this.pager;
    list.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
    (list.querySelector('[aria-current]') || list.firstElementChild)?.setAttribute('tabindex', '0');
  }
}
