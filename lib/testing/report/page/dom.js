// Users' text enters the page only as text nodes, through these helpers or textContent. The page of `view` has them too.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node|string)[]} children
 */
function element(tag, className = '', ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {(Node|string)[]} cells */
function tableRow(...cells) {
  return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
}

/** @param {string} className @param {string} label @param {(event: MouseEvent) => unknown} onclick */
function button(className, label, onclick) {
  return Object.assign(element('button', className, label), {onclick});
}

/**
 * A button that was really disabled would lose the focus.
 * @param {Element} node @param {boolean} isEnabled
 */
function setEnabled(node, isEnabled) {
  node.setAttribute('aria-disabled', String(!isEnabled));
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/** @param {string} id */
function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (!dialog.open) dialog.showModal();
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
