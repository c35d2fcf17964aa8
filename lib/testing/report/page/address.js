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
function addressOf(entry) {
  return {[entry.kind]: entry.result.name};
}
