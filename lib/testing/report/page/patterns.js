// Few `--filter` or `--except` globs for many names.

/** @param {string} a @param {string} b */
function sharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * The longest start that a name shares with any of some sorted others. It shares that with a neighbour.
 * @param {string} name @param {string[]} sorted
 */
function mostSharedLength(name, sorted) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < name) low = middle + 1;
    else high = middle;
  }
  return Math.max(sharedLength(name, sorted[low - 1] || ''), sharedLength(name, sorted[low] || ''));
}

/** @param {Entry} entry */
function literalPattern({result}) {
  return result.filter || result.name;
}

/**
 * The start of a name that means itself in a glob, and can be cut anywhere.
 * @param {Entry} entry
 */
function plainStart(entry) {
  return literalPattern(entry).split(/[\\\ud800-\udfff]/)[0];
}

/**
 * Globs that match all of `wanted` and none of `avoided`. Names with a start of their own become that and a star.
 * @param {Entry[]} wanted @param {Entry[]} avoided
 */
function patternsFor(wanted, avoided) {
  const others = avoided.map(({result}) => result.name).sort();
  /** @type {Map<string, Entry[]>} */
  const byStart = new Map();
  /** @type {Entry[]} */
  const single = [];
  for (const entry of wanted) {
    const length = mostSharedLength(entry.result.name, others) + 1;
    const start = plainStart(entry).slice(0, length);
    if (start.length < length) single.push(entry);
    else if (byStart.has(start)) byStart.get(start)?.push(entry);
    else byStart.set(start, [entry]);
  }
  return [...byStart.values()].flatMap((entries) => {
    const glob = `${entries.map(plainStart).reduce((a, b) => a.slice(0, sharedLength(a, b)))}*`;
    // `accept` refuses a glob that is also a name.
    const isAmbiguous = entries.some(({result}) => result.name.startsWith(glob));
    return entries.length === 1 || isAmbiguous ? entries.map(literalPattern) : [glob];
  }).concat(single.map(literalPattern));
}
