/**
 * One word for a POSIX shell. Control characters are spelled out, since a terminal would act on
 * them when they are pasted.
 * @param {string} word
 */
function shellWord(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  /** @param {string} control */
  const spelled = (control) =>
    [...new TextEncoder().encode(control)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const quoted = `'${word.replace(/'/g, `'\\''`)}'`;
  // The next letter goes along, or the shell would drop a line break at the end.
  return quoted.replace(/\p{Cc}+[^']?/gu, (run) => `'"$(printf '${spelled(run)}')"'`);
}

/** @param {string} path */
function fileWord(path) {
  return shellWord(path.startsWith('-') ? `./${path}` : path);
}

/** Where this page lies, as far as the browser can tell. */
function resultsFolder() {
  const folder = location.pathname.replace(/\/[^/]*$/, '');
  try {
    return location.protocol === 'file:' ? decodeURIComponent(folder) : 'gridcast-results';
  } catch (error) {
    return 'gridcast-results';  // The folder's name is not UTF-8.
  }
}

/**
 * What `--seen` takes: the sum of the run's part and those of the entries.
 * @param {Run} run @param {Entry[]} entries
 */
function seenDigest(run, entries) {
  const parts = [run.results, ...entries.map(decisionOf)].map((item) => BigInt(`0x${item ? item.seen_part : 0}`));
  return BigInt.asUintN(64, parts.reduce((sum, part) => sum + part)).toString(16).padStart(16, '0');
}

/** @param {string} option @param {Entry[]} entries */
function namingEach(option, entries) {
  return entries.map(decisionOf).map((decision) => `${option}=${shellWord(decision ? decision.filter : '')}`);
}

/** @param {Run} run @param {Entry[]} accepted Cases to accept and orphans to delete. @param {string} folder */
function acceptCommand(run, accepted, folder) {
  const words = ['gridcast accept', fileWord(folder)];
  if (run.results.golden !== 'golden') words.push('--golden', fileWord(run.results.golden));
  const chosen = new Set(accepted);
  /** @type {Entry[]} */
  let single = [];
  for (const {id, entries} of run.groups) {
    const members = entries.filter((entry) => chosen.has(entry));
    const others = entries.filter((entry) => !chosen.has(entry));
    if (members.length > others.length + 1) words.push('--group', shellWord(id), ...namingEach('--except', others));
    else single = single.concat(members);
  }
  const deleted = run.removable.filter((entry) => chosen.has(entry));
  if (deleted.length > 0) words.push('--prune');
  // Beside a filter, --prune takes only the orphans that some filter names.
  if (single.length > 0 || deleted.length < Math.max(run.orphans.size, run.removals.size)) single = single.concat(deleted);
  return words.concat(namingEach('--filter', single), '--seen', seenDigest(run, accepted)).join(' ');
}
