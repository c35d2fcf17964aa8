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

/** @param {Run} run @param {Entry[]} accepted @param {string} folder */
function acceptCommand(run, accepted, folder) {
  const words = ['gridcast accept', fileWord(folder)];
  if (run.results.golden !== 'golden') words.push('--golden', fileWord(run.results.golden));
  const chosen = new Set(accepted);
  for (const {id, entries} of run.groups) {
    const members = entries.filter((entry) => chosen.has(entry));
    if (members.length > 1 && members.length === entries.length) {
      words.push('--group', shellWord(id));
      continue;
    }
    for (const {result} of members) {
      if (result.accept) words.push(`--filter=${shellWord(result.accept.filter)}`);
    }
  }
  return words.join(' ');
}

/** @param {Run} run @param {Entry} orphan */
function deleteCommand(run, orphan) {
  return `rm ${fileWord(`${run.results.golden.replace(/\/$/, '')}/${orphan.result.name}`)}`;
}
