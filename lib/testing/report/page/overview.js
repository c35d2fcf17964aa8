/** The first page, with every cause and a card for each group; or the groups of one cause; or all of one group. */
class Overview {
  /** @param {Run} run @param {Marks} marks @param {Search} search */
  constructor(run, marks, search) {
    this.run = run;
    this.marks = marks;
    this.search = search;
    this.causeList = new CauseList();
    this.thumbnails = new Thumbnails(run.wording, marks);
    this.showsOneGroup = false;
    /** @type {Pager<Group>} */
    this.pager = new Pager(byId('groups'), 20, (group) => this.card(group));
  }

  /** @param {Address} address It names no entry of this run. */
  show(address) {
    const {group: id, cause} = address;
    /** @param {Group} group */
    const isNamed = (group) => id ? group.id === id : !cause || group.causes.some(({text}) => text === cause);
    const {results, groups} = this.run;
    const isKnown = Boolean(id || cause) && groups.some(isNamed);
    const lost = isKnown ? '' : id || cause || address.case || address.orphan || address.rename;
    const notes = [
      lost && `This page has no ${lost}.`,
      ...[results.prune_refusal, results.common_cause].map((note) => note && `Note: ${note}.`),
      this.run.omissions(),
    ];
    const open = this.run.canBeMarked ? results.groups.length + results.unlisted.groups : 0;
    byId('tally').textContent = this.run.tally() + (open > 0 ? `; ${counted(open, 'group')} to decide` : '');
    byId('notes').replaceChildren(...notes.flatMap((note) => note ? [element('p', 'note', note)] : []));
    byId('cause-list').hidden = isKnown;
    this.causeList.show(this.search.groups);
    this.showsOneGroup = isKnown && Boolean(id);
    this.pager.show([...this.search.groups.keys()].filter((group) => !isKnown || isNamed(group)));
  }

  /** @param {Group} group */
  card(group) {
    const entries = this.search.foundIn(group);
    const count = this.run.wording.countOf(entries);
    const title = group.isOpen ? group.causes.map(readableText).join('; ') : group.title;
    const heading = Object.assign(element('h3', '', `${count}: ${title}`), {tabIndex: -1});
    const longCauses = group.causes.filter((cause) => cause.whole && readableText(cause) !== cause.whole);
    const {node, isWhole} = this.membersOf(entries);
    const footer = element('p', 'faint', link({group: group.id}, '', isWhole ? count : `All ${count}`),
        group.isOpen ? ` in group ${group.id}` : '', this.markTally(entries));
    const card = element('article', group.isOpen ? 'card group' : 'card',
        element('div', 'heading', heading, buttonsForGroup(this.marks, entries)),
        ...longCauses.map(({whole = ''}) => element('pre', '', whole)), node, footer);
    return withSubject(card, group.entries.length === 1 ? {entry: entries[0], group} : {group});
  }

  /** @param {Entry[]} entries */
  membersOf(entries) {
    const hasPictures = Object.keys(entries[0].result.pictures || {}).length > 0;
    const node = element('div');
    /** @type {Pager<Entry>} */
    const pager = new Pager(node, 60, (entry, index) =>
      hasPictures ? this.thumbnails.make(entry, index === 0) : this.line(entry));
    pager.list.classList.add(hasPictures ? 'thumbnails' : 'lines');
    const examples = 5;
    pager.show(this.showsOneGroup ? entries : entries.slice(0, examples));
    return {node, isWhole: pager.items.length === entries.length};
  }

  /** @param {Entry} entry */
  line(entry) {
    const {name, status, message} = entry.result;
    const label = showingMark(this.marks, entry, element('span', '', link(addressOf(entry), '', name)));
    return withSubject(element('p', '', label, status === 'error' ? `: ${message}` : ''), {entry, group: entry.group});
  }

  /** @param {Entry[]} entries */
  markTally(entries) {
    const node = element('span');
    /** @type {(mark: Mark, word: string) => string} */
    const part = (mark, word) => {
      const count = totalOf(this.marks.entriesWith(mark, entries));
      return count > 0 ? `, ${withCommas(count)} ${word}` : '';
    };
    return this.marks.watch(node, () => {
      node.textContent = part('accept', entries[0].group.isOpen ? 'accepted' : 'to delete') + part('reject', 'rejected');
    });
  }
}
