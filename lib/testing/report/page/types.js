// What page_results.cpp tells the page of a run, and the page's own plain types.

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {string} [filter] What `accept` calls it, unless that is its name.
 * @property {string} status
 * @property {string} message
 * @property {{backend: string, golden: string, uses_own: boolean}} [place] Only under a back end.
 * @property {number} [index] Part of the ids of the elements that hold its pictures.
 * @property {Object<string, string>} [pictures] The address of each role's file.
 * @property {number} [pixels] How many differ.
 * @property {number} [tolerance] Only if it alone says which pixels differ.
 * @property {Box} [bounds]
 * @property {string[]} [cause_texts]
 * @property {string[]} [findings]
 * @property {[string, number, number][]} [changes] The first few: a surface, its pixels, and those that moved.
 * @property {number} [change_count]
 * @property {string} [reproduce]
 * @property {{digest: string, refusal: string, seen_part: string}} [accept]
 */

/**
 * @typedef {object} Orphan
 * @property {string} name
 * @property {string} [filter]
 * @property {boolean} [has_picture]
 * @property {string} [equals] The shared golden, if this is no orphan but a back end's copy of that.
 * @property {string} [seen_part] Only if `accept --prune` may delete it.
 */

/** @typedef {{text: string, whole?: string}} Cause */

/** @typedef {{count: number, seen: string}} Unlisted Those that the page has no room for, and their digest. */

/**
 * @typedef {object} Results
 * @property {string} kind
 * @property {{id: string, title: string, causes: Cause[], cases: Case[], unlisted: ?Unlisted}[]} groups
 * @property {Case[]} cases Those of no group.
 * @property {Orphan[]} orphans
 * @property {?Unlisted} unlisted_orphans
 * @property {Object<string, number>} unlisted Of `groups`, and of the cases of no group by status.
 * @property {Object<string, number>} counts By status, whether listed or not.
 * @property {number} open How many cases await a decision.
 * @property {string} removal_obstacle
 * @property {string} seen_part
 * @property {boolean} pruned
 * @property {string} prune_refusal
 * @property {string} common_cause
 * @property {string} golden
 * @property {string} backend
 * @property {number[]} shard
 * @property {string[]} [revisions] The labels of the old and the new one.
 * @property {{from: string, to: string}[]} [renamed]
 */

/**
 * Only a page that `review` serves has this.
 * @typedef {object} Serving
 * @property {number} edition
 * @property {string} obstacle Why nothing can be accepted from the page, if so.
 * @property {string} folder That of the results.
 */

/**
 * @typedef {object} Decision
 * @property {string} key What its mark is stored under.
 * @property {bigint} seenPart
 * @property {boolean} canAccept To accept an orphan is to delete it.
 * @property {boolean} canReject
 */

/**
 * A line of the list. The `rest` of a group stands for all of its members that are not listed.
 * @typedef {object} Entry
 * @property {'case'|'orphan'|'rename'|'rest'} kind
 * @property {Case} result
 * @property {number} count
 * @property {Group} group
 * @property {?Decision} decision
 */

/**
 * Cases with the same causes or, if it is not open, entries with the same status.
 * @typedef {{id: string, title: string, causes: Cause[], isOpen: boolean, entries: Entry[]}} Group
 */

/** @typedef {'accept'|'reject'} Mark */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {number[]} Box Left, top, width and height. */
/** @typedef {Partial<Record<Entry['kind']|'group'|'cause'|'view', string>>} Address */
