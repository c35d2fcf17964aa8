// Users' text enters the page only as text nodes, through these helpers or textContent.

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

/**
 * @param {Address} address
 * @param {string} className
 * @param {(Node|string)[]} children
 */
function link(address, className, ...children) {
  return Object.assign(element('a', className, ...children), {href: hashOf(address)});
}

/** @param {(Node|string)[]} cells */
function tableRow(...cells) {
  return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
