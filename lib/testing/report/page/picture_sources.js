// A picture is held in the page, or is a file beside it.

/** The pictures follow the script in the page, so that a long report can be used while it loads. */
const pageIsRead = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));

/** @param {Entry} entry @param {string} role @return {Promise<?string>} As base64. */
async function heldPicture({kind, result}, role) {
  const id = `${kind === 'orphan' ? 'orphan' : role}-${result.index}`;
  if (!byId(id) || !byId(id).nextSibling) await pageIsRead;
  return byId(id) && byId(id).textContent;
}

/**
 * Empty for an orphan. Runs reuse the names of files, so the query keeps an earlier picture from coming out of a cache.
 * @param {Entry} entry @param {string} role
 */
function linkedPicture({result: {pictures = {}, accept}}, role) {
  return pictures[role] && accept ? `${pictures[role]}?${accept.seen_part}` : pictures[role] || '';
}

/** @param {string} address */
function fileNameOf(address) {
  // Unlike decodeURIComponent, this also takes a name that is not UTF-8.
  return new URLSearchParams(`name=${address.slice('./'.length)}`).get('name');
}

/** @param {string} base64 */
function decodeBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Null unless a server gives it. No browser lets a page that is a file read another.
 * @param {string} address
 */
async function fetchBytes(address) {
  const response = location.protocol === 'file:' ? null : await fetch(address).catch(() => null);
  return response && response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
}

/** @param {string} address */
function loadImage(address) {
  return /** @type {Promise<HTMLImageElement>} */ (new Promise((resolve, reject) => {
    const image = new Image();
    Object.assign(image, {onload: () => resolve(image), onerror: reject, src: address});
  }));
}

/** @typedef {{bitmap: ImageBitmap, samples: ?Samples}} Picture It has no samples if its bytes cannot be read. */

/** @param {Entry} entry @param {string} role @return {Promise<?Picture>} Null if it is not to be had. */
async function loadPicture(entry, role) {
  const base64 = await heldPicture(entry, role);
  const address = linkedPicture(entry, role);
  if (!base64 && !address) return null;
  try {
    const bytes = base64 ? decodeBase64(base64) : await fetchBytes(address);
    const samples = bytes && await Samples.decode(bytes);
    return {bitmap: await createImageBitmap(bytes ? new Blob([bytes]) : await loadImage(address)), samples};
  } catch (error) {
    return null;
  }
}
