// For a page that gridcast serves. The page of `view` has this too.

const SERVER_IS_GONE = 'gridcast does not answer. If it has ended, start it again and open its new address.';

/**
 * Throws an Error whose message is for the user.
 * @param {string} name @param {unknown} request
 */
async function postToServer(name, request) {
  const response = await fetch(name, {method: 'POST', body: JSON.stringify(request)}).catch(() => null);
  if (!response) throw new Error(SERVER_IS_GONE);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @typedef {{number: number, problem: string}} Edition One state of the files that the server shows. */

/**
 * Tells of each edition after the `known` one, and gives null while the server does not answer.
 * @param {number} known @param {(edition: ?Edition) => void} tell
 */
async function followEditions(known, tell) {
  const [none, millisecondsBetweenTries] = [-1, 2000];
  for (;;) {
    // A browser has only six connections to a server, so a hidden tab gives up its own.
    const hiding = new AbortController();
    const changed = new Promise((resolve) => document.onvisibilitychange = resolve).then(() => hiding.abort());
    if (document.hidden) {
      await changed;
      continue;
    }
    /** @type {?Edition} */
    const edition = await fetch(`changes/${known}`, {signal: hiding.signal}).then((answer) => answer.json()).catch(() => null);
    if (hiding.signal.aborted || (edition && edition.number === known)) continue;
    known = edition ? edition.number : none;
    tell(edition);
    if (!edition) await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenTries));
  }
}
