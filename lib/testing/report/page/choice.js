// From marked entries to what `accept` must be told. review/choice.cpp is the other side.

/**
 * The options of one `accept`.
 * @typedef {object} Choice
 * @property {boolean} all
 * @property {string[]} groups
 * @property {string[]} filters
 * @property {string[]} exceptions
 * @property {boolean} prunes
 * @property {string} seen
 */

/**
 * The choices which, carried out in turn, accept or delete just these entries. Nearly always there is one.
 * @param {Run} run @param {Entry[]} entries
 */
function choicesFor(run, entries) {
  const chooser = new Chooser(run, entries);
  const ways = [...chooser.byGroups(), ...chooser.byAllBut()];
  return ways.reduce((best, way) => costOf(way) < costOf(best) ? way : best);
}

/**
 * About the length of their commands. `--all` counts for more, since it says less of what is taken.
 * @param {Choice[]} choices
 */
function costOf(choices) {
  const [perWord, perChoice, forAll] = [10, 200, 50];
  const words = choices.flatMap(({groups, filters, exceptions}) => [...groups, ...filters, ...exceptions]);
  return words.reduce((sum, word) => sum + word.length + perWord, choices.length * perChoice + (choices[0].all ? forAll : 0));
}

class Chooser {
  /** @param {Run} run @param {Entry[]} entries */
  constructor(run, entries) {
    this.run = run;
    this.chosen = new Set(entries);
    this.cases = entries.filter(({group}) => group.isOpen);
    this.deleted = entries.filter(({group}) => !group.isOpen);
  }

  /**
   * Its `seen` is the sum of the run's part and those of the entries.
   * @param {Entry[]} entries @param {Partial<Choice>} options @return {Choice}
   */
  choice(entries, options) {
    const sum = entries.reduce((total, {decision}) => total + (decision ? decision.seenPart : BigInt(0)),
        BigInt(`0x${this.run.results.seen_part}`));
    const seen = BigInt.asUintN(64, sum).toString(16).padStart(16, '0');
    return {all: false, groups: [], filters: [], exceptions: [], prunes: entries.some(({group}) => !group.isOpen), seen,
      ...options};
  }

  /** @param {Entry[]} entries @param {(other: Entry) => boolean} isAvoided */
  patterns(entries, isAvoided) {
    const mostSpelledOut = 8;
    return entries.length <= mostSpelledOut || !this.run.listsAllButPasses() ?
        entries.map(literalPattern) : patternsFor(entries, this.run.entries.filter(isAvoided));
  }

  /** @param {Entry[]} entries */
  filtersFor(entries) {
    const wanted = new Set(entries);
    return this.patterns(entries, (other) => !wanted.has(other));
  }

  /** @param {Entry[]} entries Of these, it leaves out all that are not chosen. */
  exceptionsAmong(entries) {
    return this.patterns(entries.filter((entry) => !this.chosen.has(entry)), (other) => this.chosen.has(other));
  }

  /** @return {Choice[][]} */
  byAllBut() {
    if (this.cases.length === 0 || !this.run.listsAllButPasses()) return [];
    const red = this.run.entries.filter(({group}) => !['pass', 'updated', 'pruned'].includes(group.id));
    return [[this.choice([...this.chosen], {all: true, exceptions: this.exceptionsAmong(red)})]];
  }

  /** @return {Choice[][]} */
  byGroups() {
    const cases = this.choiceOfCases();
    if (this.deleted.length === 0) return [[cases]];
    return this.choicesOfDeleted().map((deleted) => {
      // Beside a filter, --prune takes only the orphans that some filter names.
      if (cases.filters.length > 0 && deleted.filters.length === 0) return [cases, deleted];
      return [this.choice([...this.chosen], {groups: cases.groups, filters: [...cases.filters, ...deleted.filters],
        exceptions: [...cases.exceptions, ...deleted.exceptions]})];
    });
  }

  choiceOfCases() {
    const whole = new Set(this.run.groups.filter(({isOpen, entries}) => {
      const last = entries[entries.length - 1];
      if (!isOpen) return false;
      // Cases that are not listed have no names here, so they can be neither filters nor exceptions.
      if (last.kind === 'rest') return this.chosen.has(last);
      return 2 * entries.filter((entry) => this.chosen.has(entry)).length > entries.length + 1;
    }));
    return this.choice(this.cases, {
      groups: [...whole].map(({id}) => id),
      filters: this.filtersFor(this.cases.filter(({group}) => !whole.has(group))),
      exceptions: this.exceptionsAmong([...whole].flatMap(({entries}) => entries)),
    });
  }

  /** By naming those that stay, or those that go. */
  choicesOfDeleted() {
    const orphans = this.run.entries.filter(({group}) => ['orphan', 'redundant'].includes(group.id));
    const rest = orphans.find(({kind}) => kind === 'rest');
    const takesRest = rest && this.chosen.has(rest);
    return [
      ...(!rest || takesRest ? [this.choice(this.deleted, {exceptions: this.exceptionsAmong(orphans)})] : []),
      ...(takesRest ? [] : [this.choice(this.deleted, {filters: this.filtersFor(this.deleted)})]),
    ];
  }
}
