const STATUS_WORDS = new Map([
  ['fail', 'failed'], ['error', 'broken'], ['missing', 'missing'], ['orphan', 'without a case'],
  ['pruned', 'pruned'], ['updated', 'updated'], ['pass', 'passed'],
]);

/** The results, in the order in which they are reviewed: group by group, and passes last. */
class Run {
  /** @param {Results} results */
  constructor(results) {
    this.results = results;
    /** @type {Map<string, Entry>} */
    this.cases = new Map(results.cases.map((result, index) => [result.name, {kind: 'case', index, result, group: null}]));
    this.removals = new Map(results.removals.map((removal) => [removal.name, removal]));
    /** @type {Map<string, Entry>} */
    this.orphans = new Map(results.orphans.map((name, index) =>
      [name, {kind: 'orphan', index, result: this.describeOrphan(name), group: null}]));
    /** @type {Group[]} */
    this.groups = results.groups.map(({id, title, cases}) =>
      ({id, title, entries: cases.map((name) => /** @type {Entry} */ (this.cases.get(name)))}));
    for (const group of this.groups) {
      for (const entry of group.entries) entry.group = group;
    }
    /** The cases that await a decision. */
    this.open = this.groups.flatMap((group) => group.entries);
    /** The orphans that can be marked to be deleted. */
    this.removable = [...this.orphans.values()].filter(canBeAccepted);
    const others = [...this.cases.values(), ...this.orphans.values()].filter((entry) => !entry.group);
    this.entries = [...STATUS_WORDS.keys()].reduce(
        (entries, status) => entries.concat(others.filter((entry) => entry.result.status === status)), this.open);
  }

  /** @param {string} name @return {Case} */
  describeOrphan(name) {
    const {kind, pruned, removal_obstacle: obstacle} = this.results;
    if (pruned) return {name, status: 'pruned', message: 'No case had this golden, so the run deleted it.'};
    const message = kind === 'folders' ?
        'This picture was not produced, which counts as a difference. See first whether the renderer failed.' :
        'No case has this golden. That happens when a scene, a variant or a frame is renamed or removed. ' +
        'It does not fail the run.';
    const removal = obstacle ? undefined : this.removals.get(name);
    const caveat = obstacle ? ` It cannot be deleted from here, because ${obstacle}.` :
        ' If it should go, delete it by hand.';
    return {name, status: 'orphan', message: removal ? message : message + caveat, removal};
  }

  /** @param {Address} address */
  entryAt(address) {
    return this.cases.get(address.case || '') || this.orphans.get(address.orphan || '');
  }

  /** @param {string[]} statuses */
  withStatus(...statuses) {
    return this.entries.filter((entry) => statuses.includes(entry.result.status));
  }

  tally() {
    const parts = [...STATUS_WORDS].flatMap(([status, word]) => {
      const count = this.withStatus(status).length;
      const isGone = status === 'orphan' && this.results.kind === 'folders';
      return count > 0 ? [`${count.toLocaleString('en')} ${isGone ? 'not produced' : word}`] : [];
    });
    const [number, count] = this.results.shard;
    return (parts.join(', ') || 'No cases') + (count > 1 ? ` in shard ${number} of ${count}` : '') +
        (this.results.backend ? `, on the back end ${this.results.backend}` : '');
  }
}

/**
 * What `accept` needs to take a case's picture, or to delete an orphan.
 * @param {Entry} entry
 */
function decisionOf({result}) {
  return result.accept || result.removal;
}

/** @param {Entry} entry */
function canBeAccepted({result}) {
  return result.accept ? !result.accept.refusal : result.removal !== undefined;
}
