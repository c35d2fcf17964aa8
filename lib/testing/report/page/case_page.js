/** @param {Change} change */
function surfaceName({kind, cell, face, sprite}) {
  if (cell) return `${kind} (${cell.join(', ')}), ${face === 'top' ? 'top' : `${face} face`}`;
  return sprite === undefined ? kind : `${kind} ${sprite}`;
}

/** All that is known of one case or orphan. */
class CasePage {
  /** @param {Run} run @param {Marks} marks @param {Viewer} viewer */
  constructor(run, marks, viewer) {
    this.run = run;
    this.marks = marks;
    this.viewer = viewer;
    /** @type {?Entry} */
    this.entry = null;
  }

  /** @param {Entry} entry */
  async show(entry) {
    if (entry === this.entry) return;
    this.entry = entry;
    this.showWords(entry);
    this.showChanges(entry.result.changes || []);
    this.showCommands(entry);
    this.viewer.clear();
    const [map, golden, actual, diff] = await Promise.all(
        ['map', 'golden', 'actual', 'diff'].map((role) => Picture.load(entry, role)));
    if (entry !== this.entry) return;
    if (map) byId('map').setAttribute('src', map.image.src);
    byId('where').hidden = !map;
    this.viewer.show({golden, actual, diff}, entry.result.bounds);
    byId('case').dataset.shown = entry.result.name;
  }

  /** @param {Entry} entry */
  showWords(entry) {
    const {name, status, message, has_recipe: hasRecipe, cause_texts: causes = [], findings = []} = entry.result;
    Object.assign(byId('status'), {textContent: status, className: `badge ${status}`});
    byId('name').textContent = name;
    byId('message').textContent = message;
    const {golden, place} = entry.result;
    byId('golden-used').textContent = place && place.backend && status !== 'missing' ?
        `On the back end ${place.backend}, it was compared with ${place.uses_own ? 'its own' : 'the shared'} golden ${golden}.` : '';
    byId('causes').replaceChildren(...(hasRecipe ? causes : []).map((cause) => element('li', '', `Cause: ${cause}`)));
    byId('findings').replaceChildren(...findings.map((finding) => element('li', '', finding)));
    byId('case-marks').replaceChildren(this.marks.buttonsFor([entry]));
    byId('case-group').replaceChildren();
    if (!entry.group || entry.group.entries.length === 1) return;
    const {id, entries} = entry.group;
    byId('case-group').append(
        `Number ${entries.indexOf(entry) + 1} in `, link({group: id}, '', `a group of ${counted(entries.length, 'case')}`),
        '. ', this.marks.buttonsFor(entries));
  }

  /** @param {Change[]} changes */
  showChanges(changes) {
    const most = 15;
    const rows = changes.slice(0, most).map((change) => tableRow(
        surfaceName(change), change.pixels.toLocaleString('en'), `${Math.floor(100 * change.moved / change.pixels)}%`));
    if (changes.length > most) rows.push(tableRow(`and ${changes.length - most} more`));
    byId('changes').replaceChildren(...rows);
  }

  /** @param {Entry} entry */
  showCommands(entry) {
    const {reproduce, accept} = entry.result;
    /** @type {(title: string, text: string) => void} */
    const add = (title, text) => byId('commands').append(element('div', '', element('h3', '', title), element('pre', '', text)));
    byId('commands').replaceChildren();
    const title = entry.kind === 'orphan' ? 'To delete this golden alone' : 'To accept this picture alone';
    if (canBeAccepted(entry)) add(title, acceptCommand(this.run, [entry], resultsFolder()));
    if (accept && accept.refusal) add('This picture cannot be accepted', accept.refusal);
    if (reproduce) add('To run this case again', reproduce);
  }
}
