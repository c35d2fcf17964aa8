// A browser may deny a page its storage. What is remembered then lasts until the page is closed.

/** @param {string} key @return {any} */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`gridcast ${key}`) || 'null');
  } catch (error) {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function remember(key, value) {
  try {
    localStorage.setItem(`gridcast ${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn('The browser does not let this page store anything.', error);
  }
}
