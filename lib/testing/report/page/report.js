/** Joins the parts of the page, and shows what the address names. */
class Report {
  /** @param {Results} results @param {?Serving} serving */
  constructor(results, serving) {
    const run = this.run = new Run(results);
    const marks = this.marks = new Marks(run);
    const search = this.search = new Search(run, marks);
    this.sidebar = new Sidebar(run, marks, search);
    this.viewer = new Viewer(run.wording);
    this.overview = new Overview(run, marks, search);
    this.casePage = new CasePage(run, marks, search, this.viewer);
    this.commandDialog = new CommandDialog(run, marks, serving ? serving.folder : resultsFolder());
    this.liveReview = serving && new LiveReview(run, marks, serving);
    this.address = currentAddress();
    /** @type {Subject} */
    this.shown = {};

    byId('undo').hidden = marks.markable.length === 0;
    marks.watch(byId('progress'), () => {
      byId('progress').textContent = marks.progress();
      setEnabled(byId('undo'), marks.history.length > 0);
    });
    this.listenToControls();
    listenToKeys(this);
    this.find('');
  }

  listenToControls() {
    addEventListener('popstate', () => this.navigate(currentAddress()));
    this.sidebar.box.oninput = () => this.find(this.sidebar.box.value);
    byId('show-all').onclick = () => {
      this.find(this.sidebar.box.value = '');
      focusContent();
    };
    byId('skip').onclick = (event) => {
      event.preventDefault();
      this.sidebar.setOpen(false);
      focusContent();
    };
    for (const [id, by] of /** @type {const} */ ([['previous', -1], ['next', 1]])) {
      byId(id).onclick = () => {
        this.step(by);
        byId(id).focus({preventScroll: true});  // So that Enter can press it again.
      };
    }
    for (const node of byId('views').querySelectorAll('button')) {
      node.onclick = () => this.goToView(node.dataset.view || '');
    }
  }

  /** @param {Address} address */
  go(address) {
    recordAddress(address);
    this.navigate(address);
  }

  /** @param {Entry} entry */
  goToEntry(entry, view = this.viewer.view) {
    this.go(view === 'side' ? addressOf(entry) : {...addressOf(entry), view});
  }

  /** @param {string} view */
  goToView(view) {
    if (this.shown.entry) this.goToEntry(this.shown.entry, view);
  }

  /**
   * Shows what it names, and takes the focus along.
   * @param {Address} address
   */
  navigate(address) {
    const before = this.shown.entry;
    const staysInList = this.sidebar.hasFocusInList();
    this.address = address;
    this.sidebar.setOpen(false);
    const row = this.showAddress();
    if (before && before === this.shown.entry && document.activeElement !== document.body) return;
    if (!before || before !== this.shown.entry) scrollTo(0, 0);
    if (staysInList && row) row.focus({preventScroll: true});
    else focusContent();
  }

  /** @return The row of the list that it selected. */
  showAddress() {
    const {address} = this;
    const entry = this.run.entryAt(address);
    this.shown = {entry, group: entry ? entry.group : this.run.groups.find(({id}) => id === address.group)};
    byId('case').hidden = !entry;
    byId('overview').hidden = Boolean(entry);
    if (entry) {
      this.viewer.setView(address.view || 'side');
      this.casePage.show(entry);
    } else {
      this.casePage.leave();
      this.overview.show(address);
    }
    document.title = `gridcast: ${entry ? entry.result.name : this.run.tally()}`;
    return this.sidebar.select(entry);
  }

  /** @param {string} text */
  find(text) {
    this.search.find(text);
    byId('narrowed').hidden = !this.search.text;
    byId('narrowed-text').textContent = `Only the ${withCommas(totalOf(this.search.found))} found for “${this.search.text}”.`;
    this.sidebar.showFound();
    this.showAddress();
  }

  /** @param {boolean} opensFirst */
  leaveSearch(opensFirst) {
    if (opensFirst) this.find(this.sidebar.box.value);  // Marks may have changed.
    const [first] = this.search.found;
    this.sidebar.setOpen(false);
    if (opensFirst && first) this.goToEntry(first);
    focusContent();
  }

  /** What the keys act on. */
  subject() {
    return focusedSubject() || this.shown;
  }

  /**
   * Through the entries that the search found.
   * @param {number} by
   */
  step(by) {
    const {found} = this.search;
    const {entry, group} = this.subject();
    const place = entry ? found.indexOf(entry) : -1;
    const next = place < 0 ? (group && this.search.foundIn(group)[0]) || found[0] : found[place + by];
    if (next) this.goToEntry(next);
  }

  nextGroup() {
    const groups = [...this.search.groups.keys()];
    const {group} = this.subject();
    const next = groups[group ? (groups.indexOf(group) + 1) % groups.length : 0];
    if (next) this.goToEntry(this.search.foundIn(next)[0]);
  }

  /** @param {Mark} mark */
  markEntry(mark) {
    const {entry} = this.subject();
    if (entry) this.marks.toggle(entry, mark);
    if (!focusedSubject()) focusContent();
  }

  /** @param {Mark} mark */
  markGroup(mark) {
    const {group} = this.subject();
    if (group) this.marks.markAll(this.search.foundIn(group), mark);
    if (!focusedSubject()) focusContent();
  }
}

// The files of this folder are joined into one script, in any order. This runs after all of them.
queueMicrotask(() => {
  document.body.prepend(/** @type {HTMLTemplateElement} */ (byId('interactive')).content);
  new Report(JSON.parse(byId('results').textContent || ''), JSON.parse(byId('serving').textContent || ''));
  document.body.classList.add('interactive');
  pageIsRead.then(() => byId('plain').remove());
});
