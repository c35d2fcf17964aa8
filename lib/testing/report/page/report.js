/** Joins the parts of the page, and shows what the address names. */
class Report {
  /** @param {Results} results */
  constructor(results) {
    this.run = new Run(results);
    this.marks = new Marks(this.run, () => this.showMarks());
    this.sidebar = new Sidebar(this.run);
    this.viewer = new Viewer();
    this.overview = new Overview(this.run, this.marks);
    this.casePage = new CasePage(this.run, this.marks, this.viewer);
    /** @type {Entry|undefined} */
    this.entry = undefined;
    /** @type {Group|undefined} */
    this.group = undefined;
    this.folder = Object.assign(/** @type {HTMLInputElement} */ (byId('folder')), {value: resultsFolder()});

    this.folder.onchange = () => this.copyCommand();
    byId('copy').hidden = !this.run.entries.some(canBeAccepted);
    for (const button of byId('views').querySelectorAll('button')) {
      button.onclick = () => this.goToView(button.dataset.view || '');
    }
    addEventListener('popstate', () => this.showAddress());
    listenToKeys(this);
    this.showAddress();
  }

  /** @param {Address} address */
  go(address) {
    if (hashOf(address) !== hashOf(currentAddress())) history.pushState(null, '', hashOf(address));
    this.showAddress();
  }

  /** @param {string} view */
  goToView(view) {
    if (this.entry) this.go(this.addressInView(this.entry, view));
  }

  /** @param {Entry} entry */
  addressInView(entry, view = this.viewer.view) {
    return view === 'side' ? addressOf(entry) : {...addressOf(entry), view};
  }

  showAddress() {
    const address = currentAddress();
    const entry = this.run.entryAt(address);
    const group = entry ? entry.group || undefined : this.run.groups.find(({id}) => id === address.group);
    if (entry !== this.entry || group !== this.group) scrollTo(0, 0);
    Object.assign(this, {entry, group});
    byId('case').hidden = !entry;
    byId('overview').hidden = Boolean(entry);
    this.sidebar.select(entry);
    if (entry) {
      this.viewer.setView(address.view || 'side');
      this.casePage.show(entry);
    } else {
      this.overview.show(group);
    }
    const lost = address.case || address.orphan || address.group;
    if (lost && !entry && !group) byId('common-cause').textContent = `This run has no ${lost}.`;
    document.title = `gridcast: ${entry ? entry.result.name : this.run.tally()}`;
    this.showMarks();
  }

  showMarks() {
    this.marks.refreshButtons();
    this.sidebar.showMarks(this.marks);
    this.overview.showMarks();
    byId('progress').textContent = this.marks.progress();
  }

  /**
   * Through the cases that the search found.
   * @param {number} by
   */
  step(by) {
    const {found} = this.sidebar;
    const place = this.entry ? found.indexOf(this.entry) : -1;
    const first = this.group && found.find((entry) => entry.group === this.group);
    const next = place < 0 ? first || found[0] : found[place + by];
    if (next) this.go(this.addressInView(next));
  }

  nextGroup() {
    const {groups} = this.run;
    const next = groups[this.group ? (groups.indexOf(this.group) + 1) % groups.length : 0];
    if (next) this.go(this.addressInView(next.entries[0]));
  }

  /** @param {boolean} opensFirst */
  leaveSearch(opensFirst) {
    const [first] = this.sidebar.found;
    this.sidebar.box.blur();
    this.sidebar.setOpen(false);
    if (opensFirst && first) this.go(this.addressInView(first));
  }

  /** @param {Mark} mark @param {'case'|'group'} scope */
  mark(mark, scope) {
    if (scope === 'case' && this.entry) this.marks.toggle([this.entry], mark);
    if (scope === 'group' && this.group) this.marks.toggle(this.group.entries, mark);
  }

  async copyCommand() {
    const accepted = this.marks.entriesWith('accept');
    const deleted = this.marks.entriesWith('accept', this.run.removable);
    const marked = [...accepted, ...deleted];
    const command = marked.length > 0 ? acceptCommand(this.run, marked, this.folder.value) : '';
    Object.assign(byId('command'), {textContent: command, hidden: !command});
    byId('copied').textContent = command ? 'Select this command and copy it' : 'First mark a case or a group as accepted';
    openDialog('decision');
    if (!command) return;
    try {
      await navigator.clipboard.writeText(command);
      byId('copied').textContent = `Copied the command that accepts ${counted(accepted.length, 'case')}` +
          (deleted.length > 0 ? ` and deletes ${counted(deleted.length, 'golden')}` : '');
    } catch (error) {
      console.warn('The browser does not let this page copy.', error);
    }
  }
}

// The files of this folder are joined into one script, in any order. This runs after all of them.
queueMicrotask(() => {
  startTheme();
  new Report(JSON.parse(byId('results').textContent || ''));
});
