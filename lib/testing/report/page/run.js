/** The results, in the order in which they are reviewed: what is broken, the groups, the other changes, and passes. */
class Run {
  /** @param {Results} results */
  constructor(results) {
    this.results = results;
    this.wording = new Wording(results);
    this.canBeMarked = results.kind !== 'revisions';
    const byStatus = new Map(Object.entries(this.wording.statuses).map(([id, {title = ''}]) =>
      [id, /** @type {Group} */ ({id, title, causes: [{text: title}], isOpen: false, entries: []})]));
    /** @param {string} status */
    const groupOf = (status) => /** @type {Group} */ (byStatus.get(status));
    for (const result of results.cases) this.add(groupOf(result.status), 'case', result);
    this.addOrphans(groupOf);
    for (const {from, to} of results.renamed || []) {
      this.add(groupOf('renamed'), 'rename', {name: `${from} → ${to}`, status: 'renamed', message: ''});
    }
    /** All but the passes. */
    this.groups = [
      groupOf('error'),
      ...results.groups.map((group) => this.openGroup(group)),
      ...['orphan', 'pruned', 'redundant', 'renamed', 'updated'].map(groupOf),
    ].filter(({entries}) => entries.length > 0);
    this.entries = [...this.groups, groupOf('pass')].flatMap(({entries}) => entries);
    this.brokenCount = groupOf('error').entries.length + results.unlisted.error;
  }

  /** @param {Group} group @param {Entry['kind']} kind @param {Case} result @param {?Decision} decision */
  add(group, kind, result, decision = null, count = 1) {
    group.entries.push({kind, result, count, group, decision: this.canBeMarked ? decision : null});
  }

  /** @param {Results['groups'][0]} stored */
  openGroup({id, title, causes, cases, unlisted}) {
    const ownTitle = cases[0].status === 'missing' && this.wording.statuses.missing.title;
    /** @type {Group} */
    const group = {id, title: ownTitle || title, causes: ownTitle ? [{text: ownTitle}] : causes, isOpen: true, entries: []};
    for (const result of cases) {
      const {digest, refusal, seen_part: part} = /** @type {Required<Case>} */ (result).accept;
      this.add(group, 'case', result,
          {key: `${digest} ${result.name}`, seenPart: BigInt(`0x${part}`), canAccept: !refusal, canReject: true});
    }
    if (unlisted) this.addRest(group, unlisted);
    return group;
  }

  /** @param {(status: string) => Group} groupOf */
  addOrphans(groupOf) {
    const {orphans, unlisted_orphans: unlisted, pruned, removal_obstacle: obstacle} = this.results;
    let group = groupOf('orphan');
    for (const [index, {name, filter, equals, has_picture: hasPicture, seen_part: part}] of orphans.entries()) {
      const status = equals ? 'redundant' : pruned ? 'pruned' : 'orphan';
      const message = equals ? `This golden equals the shared golden ${equals}, so its back end no longer needs it.` : '';
      const decision = part && !obstacle && status !== 'pruned' ?
          {key: `orphan ${part}`, seenPart: BigInt(`0x${part}`), canAccept: true, canReject: false} : null;
      group = groupOf(status);
      this.add(group, 'orphan', {name, filter, status, message, index, pictures: hasPicture ? {golden: ''} : {}}, decision);
    }
    if (unlisted) this.addRest(group, unlisted);
  }

  /** @param {Group} group @param {Unlisted} unlisted */
  addRest(group, {count, seen}) {
    const seenPart = BigInt(`0x${seen}`) - BigInt(`0x${this.results.seen_part}`);
    const canAccept = seenPart !== BigInt(0) && (group.isOpen || !this.results.removal_obstacle);
    this.add(group, 'rest', {name: `and ${withCommas(count)} more`, status: 'unlisted', message: ''},
        {key: `rest ${seen}`, seenPart, canAccept, canReject: group.isOpen}, count);
  }

  /** @param {Address} address */
  entryAt(address) {
    return this.entries.find((entry) => address[entry.kind] !== undefined &&
        address[entry.kind] === addressOf(entry)[entry.kind]);
  }

  /** Whether the page knows the name of everything that `accept` could take. */
  listsAllButPasses() {
    const {groups, error, updated} = this.results.unlisted;
    return groups + error + updated === 0 && !this.entries.some(({kind}) => kind === 'rest');
  }

  tally() {
    const {counts, shard: [number, shards], backend, revisions} = this.results;
    const parts = Object.entries(this.wording.statuses).flatMap(([status, {tally}]) => {
      const count = counts[status] || 0;
      return count > 0 ? [`${withCommas(count)} ${tally}`] : [];
    });
    return (revisions ? `From ${revisions[0]} to ${revisions[1]}: ` : '') + (parts.join(', ') || `No ${this.wording.noun}s`) +
        (shards > 1 ? ` in shard ${number} of ${shards}` : '') + (backend ? `, on the back end ${backend}` : '');
  }

  /** What the page has no room for and no entry stands for, as a sentence; empty if nothing. */
  omissions() {
    const {statuses, noun} = this.wording;
    const parts = Object.entries(this.results.unlisted).filter(([, count]) => count > 0)
        .map(([what, count]) => counted(count, what === 'groups' ? 'more group' : `more ${statuses[what].tally} ${noun}`));
    return parts.length > 0 ? `The page has no room to list ${parts.join(' and ')}. ${STANDALONE_ADVICE}` : '';
  }
}

/** @param {Entry[]} entries */
function totalOf(entries) {
  return entries.reduce((sum, {count}) => sum + count, 0);
}

/** @param {Entry} entry @param {Mark} mark */
function canHave({decision}, mark) {
  return decision !== null && (mark === 'accept' ? decision.canAccept : decision.canReject);
}
