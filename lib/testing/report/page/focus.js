// The keys act on the entry or group that has the focus, so the focus ring always shows their subject.

/** @typedef {{entry?: Entry, group?: Group}} Subject */

/** @type {WeakMap<Element, Subject>} */
const subjects = new WeakMap();

/**
 * @template {HTMLElement} Holder
 * @param {Holder} node @param {Subject} subject That of the keys while the focus is in the node.
 */
function withSubject(node, subject) {
  subjects.set(node, subject);
  return node;
}

function focusedSubject() {
  for (let node = document.activeElement; node; node = node.parentElement) {
    if (subjects.has(node)) return subjects.get(node);
  }
  return undefined;
}

/** Moves the focus to the heading of the case, or of the overview. */
function focusContent() {
  byId(byId('case').hidden ? 'tally' : 'case-title').focus({preventScroll: true});
}

/** @param {Element} control */
function focusHeadingOf(control) {
  const heading = control.closest('.card')?.querySelector('h3');
  if (heading) heading.focus({preventScroll: true});
  else focusContent();
}
