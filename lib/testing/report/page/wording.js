const STANDALONE_ADVICE = 'Run “gridcast report --standalone” for a page that holds everything.';

const NUMBER_FORMAT = new Intl.NumberFormat('en');

/** @param {number} count */
function withCommas(count) {
  return NUMBER_FORMAT.format(count);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @typedef {object} StatusWords
 * @property {string} badge
 * @property {string} tally After a number.
 * @property {string} [title] Of those that have this status and are in no group of causes.
 * @property {string} [message] In place of each one's own.
 */

/** @type {Object<string, StatusWords>} */
const WORDS_FOR_TESTS = {
  fail: {badge: 'fail', tally: 'failed'},
  error: {badge: 'error', tally: 'broken', title: 'could not be run'},
  missing: {badge: 'missing', tally: 'missing'},
  orphan: {badge: 'orphan', tally: 'without a case', title: 'no case has the golden',
    message: 'No case has this golden. That happens when a scene, a variant or a frame is renamed or removed. ' +
        'It does not fail the run.'},
  pruned: {badge: 'pruned', tally: 'pruned', title: 'the run deleted the golden',
    message: 'No case had this golden, so the run deleted it.'},
  redundant: {badge: 'copy', tally: 'redundant', title: 'the back end’s golden equals the shared one'},
  renamed: {badge: 'renamed', tally: 'renamed', title: 'renamed', message: 'The picture is the same under its new name.'},
  updated: {badge: 'updated', tally: 'updated', title: 'the golden was updated'},
  pass: {badge: 'pass', tally: 'passed'},
  unlisted: {badge: 'more', tally: 'unlisted', message: `The page has no room to list these. ${STANDALONE_ADVICE}`},
};

/** @type {Object<string, StatusWords>} */
const WORDS_FOR_FOLDERS = {
  orphan: {badge: 'gone', tally: 'not produced', title: 'the picture was not produced',
    message: 'This picture was not produced, which counts as a difference. See first whether the renderer failed.'},
};

/** @param {string} before @param {string} after @return {Object<string, StatusWords>} */
function wordsForRevisions(before, after) {
  return {
    fail: {badge: 'changed', tally: 'changed'},
    error: {badge: 'error', tally: 'broken', title: 'could not be compared'},
    missing: {badge: 'added', tally: 'added', title: 'added', message: `This picture is in ${after}, and not in ${before}.`},
    orphan: {badge: 'removed', tally: 'removed', title: 'removed', message: `This picture is in ${before}, and not in ${after}.`},
    pass: {badge: 'same', tally: 'unchanged'},
  };
}

/** The words that depend on what a run compared. */
class Wording {
  /** @param {Results} results */
  constructor({kind, revisions: [golden, actual] = ['golden', 'actual']}) {
    /** @type {Object<string, StatusWords>} */
    this.statuses = {
      ...WORDS_FOR_TESTS,
      ...(kind === 'folders' ? WORDS_FOR_FOLDERS : {}),
      ...(kind === 'revisions' ? wordsForRevisions(golden, actual) : {}),
    };
    /** @type {Object<string, string>} */
    this.roles = {golden, actual, diff: 'difference'};
    this.noun = kind === 'revisions' ? 'picture' : 'case';
  }

  /** @param {Entry} entry */
  badgeOf({result: {status}}) {
    return element('span', `badge ${status}`, this.statuses[status].badge);
  }

  /** @param {Entry} entry */
  messageOf({result: {status, message}}) {
    return this.statuses[status].message || message;
  }

  /** @param {Entry[]} entries Of one group. */
  countOf(entries) {
    const isOfGoldens = entries[0].group.entries[0].kind === 'orphan' && this.noun === 'case';
    return counted(totalOf(entries), isOfGoldens ? 'golden' : this.noun);
  }
}
