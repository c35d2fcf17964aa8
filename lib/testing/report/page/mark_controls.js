// The elements that show marks and set them.

/** @param {Entry} entry @param {Mark} mark */
function verbFor({group}, mark) {
  return mark === 'reject' ? 'Reject' : group.isOpen ? 'Accept' : 'Delete';
}

/**
 * After a click the focus goes to what was marked, so that Space scrolls and does not press the button again.
 * @param {string} className @param {string} label @param {() => void} act
 */
function markButton(className, label, act) {
  return button(className, label, (event) => {
    act();
    const isFromKeyboard = event.detail === 0;
    if (!isFromKeyboard) focusHeadingOf(/** @type {Element} */ (event.currentTarget));
  });
}

/** @param {Entry[]} entries @return {Mark[]} */
function possibleMarks(entries) {
  return /** @type {Mark[]} */ (['accept', 'reject']).filter((mark) => entries.some((entry) => canHave(entry, mark)));
}

/** @param {Marks} marks @param {Entry} entry */
function buttonsForEntry(marks, entry) {
  return element('span', 'marks', ...possibleMarks([entry]).map((mark) => {
    const node = markButton(mark, verbFor(entry, mark), () => marks.toggle(entry, mark));
    return marks.watch(node, () => node.setAttribute('aria-pressed', String(marks.of(entry) === mark)));
  }));
}

/** @param {Marks} marks @param {Entry[]} entries Those of one group that the search shows. */
function buttonsForGroup(marks, entries) {
  const [first] = entries;
  if (first.group.entries.length === 1) return buttonsForEntry(marks, first);
  const scope = entries.length < first.group.entries.length ? `${withCommas(totalOf(entries))} found` : 'all';
  const buttons = possibleMarks(entries).map((mark) => {
    const node = markButton(mark, '', () => marks.markAll(entries, mark));
    return marks.watch(node, () => {
      const able = entries.filter((entry) => canHave(entry, mark));
      const rejected = mark === 'accept' ? marks.entriesWith('reject', able).length : 0;
      const marked = marks.entriesWith(mark, able).length;
      node.textContent = `${verbFor(first, mark)} ${rejected > 0 && rejected < able.length ? 'the rest' : scope}`;
      node.setAttribute('aria-pressed', String(marked > 0 && marked + rejected === able.length));
      setEnabled(node, rejected < able.length);
    });
  });
  if (buttons.length === 0) return '';
  const clear = markButton('clear', 'Clear', () => marks.clear(entries));
  marks.watch(clear, () => setEnabled(clear, entries.some((entry) => marks.of(entry))));
  return element('span', 'marks', ...buttons, clear);
}

/** @param {Marks} marks @param {Entry} entry @param {HTMLElement} node It gets a tick or a cross. */
function showingMark(marks, entry, node) {
  return marks.watch(node, () => node.setAttribute('data-mark', marks.of(entry) || ''));
}
