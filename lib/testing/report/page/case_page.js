/** All that is known of one entry. */
class CasePage {
  /** @param {Run} run @param {Marks} marks @param {Search} search @param {Viewer} viewer */
  constructor(run, marks, search, viewer) {
    this.run = run;
    this.marks = marks;
    this.search = search;
    this.viewer = viewer;
    /** @type {?Entry} */
    this.entry = null;
    /** One entry loads at a time, so that holding a key down does not pile up decoded pictures. */
    this.loading = Promise.resolve();
  }

  /** @param {Entry} entry */
  show(entry) {
    this.showPlace(entry);
    if (entry === this.entry) return;
    this.leave();
    this.entry = entry;
    this.showWords(entry);
    this.showChanges(entry.result);
    this.showCommands(entry);
    this.loading = this.loading.then(() => this.showPictures(entry)).catch((error) => {
      byId('picture-note').textContent = `The browser could not show the pictures: ${error}`;
    });
  }

  leave() {
    this.entry = null;
    this.viewer.clear();
    delete byId('case').dataset.shown;
  }

  /** @param {Entry} entry */
  async showPictures(entry) {
    if (entry !== this.entry || this.viewer.pictures) return;
    const pictures = new CasePictures(entry);
    await pictures.load();
    if (entry !== this.entry) return pictures.close();
    const map = pictures.byRole.map?.bitmap;
    byId('map-figure').hidden = !map;
    if (map) {
      const canvas = /** @type {HTMLCanvasElement} */ (byId('map'));
      contextOf(Object.assign(canvas, {width: map.width, height: map.height})).drawImage(map, 0, 0);
    }
    byId('picture-note').textContent = pictures.note();
    this.viewer.show(pictures);
    byId('case').dataset.shown = entry.result.name;
  }

  /** @param {Entry} entry */
  showWords(entry) {
    const {name, status, place, cause_texts: causes = [], findings = []} = entry.result;
    const {wording} = this.run;
    byId('status').replaceChildren(wording.badgeOf(entry));
    byId('name').textContent = name;
    byId('message').textContent = wording.messageOf(entry) + this.deletionCaveat(entry);
    byId('golden-used').textContent = !place ? '' : `On the back end ${place.backend}, ` + (status === 'missing' ?
        'it has neither a golden of its own nor a shared one.' :
        `it was compared with ${place.uses_own ? 'its own' : 'the shared'} golden ${place.golden}.`);
    const texts = entry.group.isOpen && causes.length > 0 ? entry.group.causes.map(readableText) : causes;
    byId('causes').replaceChildren(...texts.map((text) => element('li', '', `Cause: ${text}`)));
    byId('findings').replaceChildren(...findings.map((finding) => element('li', '', finding)));
    byId('case-marks').replaceChildren(buttonsForEntry(this.marks, entry));
  }

  /** @param {Entry} entry */
  deletionCaveat({kind, decision, result: {status}}) {
    const obstacle = this.run.results.removal_obstacle;
    if (kind !== 'orphan' || decision || status === 'pruned' || !this.run.canBeMarked) return '';
    return obstacle ? ` It cannot be deleted from here, because ${obstacle}.` : ' If it should go, delete it by hand.';
  }

  /**
   * Among those that the search has found.
   * @param {Entry} entry
   */
  showPlace(entry) {
    const {found, text} = this.search;
    const place = found.indexOf(entry);
    setEnabled(byId('previous'), place > 0);
    setEnabled(byId('next'), place + 1 < found.length);
    const entries = this.search.foundIn(entry.group);
    byId('case-group').replaceChildren();
    if (entry.group.entries.length === 1 || !entries.includes(entry)) return;
    const count = this.run.wording.countOf(entries);
    const words = element('span', '', `Number ${withCommas(entries.indexOf(entry) + 1)} in `,
        link({group: entry.group.id}, '', text ? `the ${count} found in its group` : `a group of ${count}`));
    byId('case-group').append(words, buttonsForGroup(this.marks, entries));
  }

  /** @param {Case} result */
  showChanges({changes = [], change_count: count = 0}) {
    const rows = changes.map(([surface, pixels, moved]) =>
      tableRow(surface, withCommas(pixels), `${Math.floor(100 * moved / pixels)}%`));
    if (count > changes.length) rows.push(tableRow(`and ${count - changes.length} more`));
    byId('changes').replaceChildren(...rows);
    byId('where').hidden = count === 0;
  }

  /** @param {Entry} entry */
  showCommands(entry) {
    const {reproduce, accept} = entry.result;
    /** @type {(title: string, text: string) => void} */
    const add = (title, text) => byId('commands').append(element('div', '', element('h3', '', title), element('pre', '', text)));
    byId('commands').replaceChildren();
    const title = entry.kind === 'orphan' ? 'To delete this golden alone' : 'To accept this picture alone';
    if (entry.kind !== 'rest' && canHave(entry, 'accept')) add(title, acceptCommand(this.run, [entry], resultsFolder()));
    if (entry.decision && accept && accept.refusal) add('This picture cannot be accepted', accept.refusal);
    if (reproduce) add('To run this case again', reproduce);
  }
}
