/** @typedef {{cause: Cause, count: number, groups: Group[]}} CauseTotal */

/**
 * The whole text, unless that would push the other causes off the screen.
 * @param {Cause} cause
 */
function readableText({text, whole}) {
  const longest = 400;
  return whole && whole.length <= longest ? whole : text;
}

/** The head of the overview: each cause once, with the number of cases that it has a part in. */
class CauseList {
  constructor() {
    /** @type {Pager<CauseTotal>} */
    this.pager = new Pager(byId('cause-list'), 36, ({cause, count, groups}) =>
      link(groups.length === 1 ? {group: groups[0].id} : {cause: cause.text}, '',
          element('b', '', withCommas(count)), ' ', element('span', '', readableText(cause))));
  }

  /** @param {Map<Group, Entry[]>} groups */
  show(groups) {
    /** @type {Map<string, CauseTotal>} */
    const totals = new Map();
    for (const [group, entries] of groups) {
      for (const cause of group.causes) {
        const key = cause.whole || cause.text;
        const total = totals.get(key) || {cause, count: 0, groups: []};
        total.count += totalOf(entries);
        total.groups.push(group);
        totals.set(key, total);
      }
    }
    const mostInOneColumn = 6;
    this.pager.list.classList.toggle('many', totals.size > mostInOneColumn);
    this.pager.show([...totals.values()].sort((a, b) => b.count - a.count));
  }
}
