/** The decoded pictures of one entry. They take much memory, so they must be closed. */
class CasePictures {
  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    /** @type {Object<string, Picture|undefined>} */
    this.byRole = {};
    /** @type {?Difference} Of the pixels that the run counted. */
    this.difference = null;
    /** @type {string[]} The roles of those that could not be loaded. */
    this.lost = [];
  }

  async load() {
    await Promise.all(['golden', 'actual', 'map'].map((role) => this.loadRole(role)));
    const [golden, actual] = [this.byRole.golden?.samples, this.byRole.actual?.samples];
    const difference = golden && actual && new Difference(golden, actual);
    const {tolerance, pixels} = this.entry.result;
    // Release 1.1 stored only 8 of 16 bits, so the count may show that these are not the pictures that were compared.
    if (difference && tolerance !== undefined && difference.countOver(tolerance) === pixels) {
      difference.keepOver(tolerance);
      this.byRole.diff = {bitmap: await createImageBitmap(difference.draw()), samples: null};
      this.difference = difference;
      return;
    }
    await this.loadRole('diff');
    const stored = this.byRole.diff?.samples;
    if (!difference || !stored) return;
    difference.keepRedOf(stored);
    this.difference = difference;
  }

  /** @param {string} role */
  async loadRole(role) {
    if (!(role in (this.entry.result.pictures || {}))) return;
    const picture = await loadPicture(this.entry, role);
    if (picture) this.byRole[role] = picture;
    else this.lost.push(role);
  }

  close() {
    for (const picture of Object.values(this.byRole)) picture?.bitmap.close();
  }

  areReadable() {
    return [this.byRole.golden, this.byRole.actual].every((picture) => !picture || picture.samples);
  }

  /** What cannot be shown and why; empty if all can. */
  note() {
    const {kind, result: {pictures = {}, status}} = this.entry;
    if (kind === 'orphan') {
      if (this.lost.length > 0) return `The page has no room for this picture. ${STANDALONE_ADVICE}`;
      return status === 'orphan' && !this.byRole.golden ? 'The results have no picture of it.' : '';
    }
    if (this.lost.length > 0) {
      const files = this.lost.map((role) => fileNameOf(pictures[role])).sort().join(', ');
      return `These files should lie beside the page, but are missing or damaged: ${files}. ` +
          `Open the page in its results folder. ${STANDALONE_ADVICE}`;
    }
    if (this.areReadable()) return '';
    return 'These pictures are files beside the page, and the browser does not let it read their pixels. ' +
        `So it cannot give values, or find the strongest change. ${STANDALONE_ADVICE}`;
  }
}
