// The parts of results.json that the page reads, and the page's own plain types.

/**
 * @typedef {object} Change
 * @property {string} kind
 * @property {?number[]} cell
 * @property {?string} face
 * @property {number} [sprite]
 * @property {number} pixels
 * @property {number} moved
 */

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {string} status
 * @property {string} message
 * @property {string} [golden]
 * @property {{backend: ?string, uses_own: boolean}} [place]
 * @property {number[][]} [sizes]
 * @property {?number[]} [bounds]
 * @property {boolean} [has_recipe]
 * @property {string[]} [cause_texts]
 * @property {string[]} [findings]
 * @property {Change[]} [changes]
 * @property {Object<string, string>} [pictures]
 * @property {string} [reproduce]
 * @property {{filter: string, actual_digest: string, refusal: ?string, seen_part: string}} [accept]
 * @property {Removal} [removal] Of an orphan that `accept --prune` can delete.
 */

/** @typedef {{name: string, filter: string, digest: string, seen_part: string}} Removal */

/**
 * @typedef {object} Results
 * @property {Case[]} cases
 * @property {{id: string, title: string, cases: string[]}[]} groups
 * @property {string[]} orphans
 * @property {Removal[]} removals
 * @property {?string} removal_obstacle
 * @property {string} seen_part
 * @property {boolean} pruned
 * @property {?string} prune_refusal
 * @property {?string} common_cause
 * @property {string} kind
 * @property {string} golden
 * @property {?string} backend
 * @property {number[]} shard
 */

/**
 * A case or an orphan.
 * @typedef {object} Entry
 * @property {'case'|'orphan'} kind
 * @property {number} index Its place in the results' list of that kind.
 * @property {Case} result
 * @property {?Group} group
 */

/** @typedef {{id: string, title: string, entries: Entry[]}} Group */
/** @typedef {'accept'|'reject'} Mark */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{case?: string, orphan?: string, group?: string, view?: string}} Address */
