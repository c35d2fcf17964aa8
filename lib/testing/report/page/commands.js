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

/** @param {Run} run @param {Entry[]} entries Cases to accept and orphans to delete. @param {string} folder */
function acceptCommand(run, entries, folder) {
  const {golden} = run.results;
  return choicesFor(run, entries).map(({all, groups, filters, exceptions, prunes, seen}) => [
    'gridcast accept', fileWord(folder),
    ...(golden === 'golden' ? [] : ['--golden', fileWord(golden)]),
    ...(all ? ['--all'] : []),
    ...groups.map((id) => `--group ${shellWord(id)}`),
    ...filters.map((glob) => `--filter=${shellWord(glob)}`),
    ...exceptions.map((glob) => `--except=${shellWord(glob)}`),
    ...(prunes ? ['--prune'] : []),
    '--seen', seen,
  ].join(' ')).join(' && ');
}
