/** The entries that have every word of the search. Marking does not change them until the next search. */
class Search {
  /** @param {Run} run @param {Marks} marks */
  constructor(run, marks) {
    this.run = run;
    this.marks = marks;
    this.text = '';
    this.found = run.entries;
    /** @type {Map<Group, Entry[]>} Only groups with something found, and not the passes. */
    this.groups = new Map();
    this.find('');
  }

  /** @param {string} text */
  find(text) {
    this.text = text.trim();
    const words = this.text.toLowerCase().split(/\s+/);
    this.found = !this.text ? this.run.entries : this.run.entries.filter((entry) => {
      const known = this.textOf(entry);
      return words.every((word) => known.includes(word));
    });
    const byGroup = new Map(this.run.groups.map((group) => [group, /** @type {Entry[]} */ ([])]));
    for (const entry of this.found) byGroup.get(entry.group)?.push(entry);
    this.groups = new Map([...byGroup].filter(([, entries]) => entries.length > 0));
  }

  /** @param {Group} group */
  foundIn(group) {
    return this.groups.get(group) || [];
  }

  /** @param {Entry} entry */
  textOf(entry) {
    const {name, status, message, place, findings = [], changes = []} = entry.result;
    const {badge, tally} = this.run.wording.statuses[status];
    const {id, isOpen, causes} = entry.group;
    return [
      name, badge, tally, this.markWordOf(entry), status === 'pass' ? '' : message, place ? place.backend : '',
      ...(isOpen ? [id, ...causes.map(({text, whole}) => whole || text)] : []),
      ...findings, ...changes.map(([surface]) => surface),
    ].join('\n').toLowerCase();
  }

  /** @param {Entry} entry */
  markWordOf(entry) {
    const mark = this.marks.of(entry);
    if (!entry.group.isOpen) return mark ? 'to delete' : '';
    return mark ? `${mark}ed` : entry.decision ? 'undecided' : '';
  }
}
