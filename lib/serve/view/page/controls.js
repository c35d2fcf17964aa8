// Small parts that the panels share.

/**
 * Text that stays the same is left alone, so that a frame costs no layout for it.
 * @param {string} id @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string} id @param {string[]} texts */
function setItems(id, texts) {
  if (byId(id).textContent !== texts.join('')) byId(id).replaceChildren(...texts.map((text) => element('li', '', text)));
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * A button for each name.
 * @param {string} id @param {string[]} names @param {(name: string) => boolean} isPressed @param {(name: string) => void} choose
 */
function showChoice(id, names, isPressed, choose) {
  const group = byId(id);
  if (group.textContent !== names.join('')) group.replaceChildren(...names.map((name) => button('', name, () => choose(name))));
  for (const [index, name] of names.entries()) {
    group.children[index].setAttribute('aria-pressed', String(isPressed(name)));
  }
}

/** @param {number} value */
function brief(value) {
  return String(Number(value.toPrecision(5)));
}

/**
 * As a scene would be written, with spaces. No string in it may have a quote.
 * @param {unknown} value
 */
function sceneText(value) {
  return JSON.stringify(value).replace(/"[^"]*"|[:,]/g, (part) => part.length === 1 ? `${part} ` : part);
}

/** @param {Place} place @return {Player} */
function playerOf({pose: {x, y, z, heading, pitch}}) {
  return {x, y, z, heading, pitch};
}

/** @type {number|undefined} */
let noteTimer;

/**
 * It shows over the picture for a moment.
 * @param {string} text
 */
function showNote(text) {
  setText('note', text);
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => setText('note', ''), 4000);
}

/** @param {string} what @param {string} text */
async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    showNote(`Copied ${what}`);
  } catch (denied) {
    setText('to-copy', text);
    openDialog('by-hand');
  }
}
