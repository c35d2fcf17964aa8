// Every case, group and view has an address in the fragment, so links and history need no server.

/** @param {Address} address */
function hashOf(address) {
  return `#${new URLSearchParams(Object.entries(address))}`;
}

/** @return {Address} */
function currentAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Entry} entry @return {Address} */
function addressOf({kind, group, result}) {
  return {[kind]: kind === 'rest' ? group.id : result.name};
}

/** @param {Address} address */
function recordAddress(address) {
  try {
    if (hashOf(address) !== hashOf(currentAddress())) history.pushState(null, '', hashOf(address));
  } catch (error) {
    console.warn('The browser limits how often the address may change.', error);
  }
}

/**
 * @param {Address} address
 * @param {string} className
 * @param {(Node|string)[]} children
 */
function link(address, className, ...children) {
  return Object.assign(element('a', className, ...children), {href: hashOf(address)});
}
