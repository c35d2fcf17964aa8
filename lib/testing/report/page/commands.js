/**
 * One word for a POSIX shell. Control characters are spelled out, since a terminal would act on
 * them when they are pasted.
 * @param {string} word
 */
function posixWord(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  /** @param {string} control */
  const spelled = (control) =>
    [...new TextEncoder().encode(control)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const quoted = `'${word.replace(/'/g, `'\\''`)}'`;
  // The next letter goes along, or the shell would drop a line break at the end.
  return quoted.replace(/\p{Cc}+[^']?/gu, (run) => `'"$(printf '${spelled(run)}')"'`);
}

/**
 * One word for both cmd and PowerShell. lib/base/system/windows/escaped_word.hpp explains "esc:".
 * @param {string} word
 */
function windowsWord(word) {
  if (/^[\w+=./-]+$/.test(word)) return word;
  if (!/["$`%\u201c-\u201e\p{Cc}]|\\$|^esc:/u.test(word)) return `"${word}"`;
  /** @param {string} letter */
  const spelled = (letter) =>
    [...new TextEncoder().encode(letter)].map((byte) => `~${byte.toString(16).padStart(2, '0')}`).join('');
  return `"esc:${word.replace(/["$`%'~\\\u201c-\u201e\p{Cc}]/gu, spelled)}"`;
}

/** A command is pasted where the page is read, wherever the run was. */
function isOnWindows() {
  return navigator.userAgent.includes('Windows');
}

/** @param {string} word */
function shellWord(word) {
  return isOnWindows() ? windowsWord(word) : posixWord(word);
}

/** @param {string} name @param {string} value */
function optionWord(name, value) {
  return isOnWindows() ? windowsWord(`${name}=${value}`) : `${name}=${posixWord(value)}`;
}

/** @param {string} path */
function fileWord(path) {
  return shellWord(path.startsWith('-') ? `./${path}` : path);
}

/** Where this page lies, as far as the browser can tell. */
function resultsFolder() {
  const path = location.pathname.replace(/\/[^/]*$/, '');
  const folder = isOnWindows() ? path.replace(/^\/(?=\w:)/, '') : path;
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
    ...filters.map((glob) => optionWord('--filter', glob)),
    ...exceptions.map((glob) => optionWord('--except', glob)),
    ...(prunes ? ['--prune'] : []),
    '--seen', seen,
  ].join(' ')).join(' && ');
}
