/** Small pictures that link to their case. Each is loaded when it comes near the window. */
class Thumbnails {
  /** @param {Wording} wording @param {Marks} marks */
  constructor(wording, marks) {
    this.wording = wording;
    this.marks = marks;
    /** @type {Map<Element, () => void>} */
    this.waiting = new Map();
    this.observer = new IntersectionObserver((changes) => {
      for (const {target, isIntersecting} of changes) {
        if (!isIntersecting) continue;
        this.waiting.get(target)?.();
        this.forget(target);
      }
      for (const target of this.waiting.keys()) {
        if (!target.isConnected) this.forget(target);
      }
    }, {rootMargin: '400px'});
  }

  /** @param {Element} frame */
  forget(frame) {
    this.waiting.delete(frame);
    this.observer.unobserve(frame);
  }

  /** @param {Entry} entry @param {boolean} isFirst The first of a group is larger, and also shows its difference. */
  make(entry, isFirst) {
    const {name, pictures = {}} = entry.result;
    const isLeading = isFirst && 'diff' in pictures;
    const roles = ['golden', 'actual', ...(isLeading ? ['diff'] : [])].filter((role) => role in pictures);
    const frame = element('div', 'pictures');
    this.waiting.set(frame, () => this.fill(frame, entry, roles));
    this.observer.observe(frame);
    const legend = isLeading ? ` (${roles.map((role) => this.wording.roles[role]).join(', ')})` : '';
    const label = showingMark(this.marks, entry, element('span', 'label', name));
    const node = link(addressOf(entry), isLeading ? 'thumbnail leading' : 'thumbnail', frame, label,
        element('span', 'faint', legend));
    return withSubject(node, {entry, group: entry.group});
  }

  /** @param {HTMLElement} frame @param {Entry} entry @param {string[]} roles */
  async fill(frame, entry, roles) {
    for (const role of roles) {
      const base64 = await heldPicture(entry, role);
      const src = base64 ? `data:image/png;base64,${base64}` : linkedPicture(entry, role);
      if (!src) continue;
      const caption = this.wording.roles[role];
      const image = Object.assign(element('img'), {src, alt: caption, title: caption});
      image.onerror = () => image.replaceWith(element('span', 'lost', 'The file is missing'));
      frame.append(image);
    }
    if (!frame.hasChildNodes()) frame.append(element('span', '', 'No picture in this page'));
  }
}
