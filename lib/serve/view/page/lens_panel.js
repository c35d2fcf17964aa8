const CHANNELS = ['color', 'depth', 'labels', 'ids'];

/** The switches of the lens. The buttons show what the picture was drawn with, and not what was asked for. */
class LensPanel {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {Switches} */
    this.switches = {};
    this.channel = CHANNELS[0];
    /** @type {?Reply['lens']} */
    this.lens = null;
    for (const key of /** @type {const} */ (['fov', 'rays'])) {
      inputById(key).oninput = () => this.change({[key]: inputById(key).valueAsNumber});
    }
    byId('reset').onclick = () => {
      this.switches = {};
      onChange();
    };
  }

  /** @param {Switches} change */
  change(change) {
    if (!this.lens) return;
    const wideFov = 120;
    const {fisheye = this.lens.fisheye.value, projection = this.lens.projection.value, fov = this.lens.fov} =
        Object.assign(this.switches, change);
    if (fov >= 180 && !isPanoramic(fisheye, projection)) this.switches.fov = wideFov;
    this.onChange();
  }

  /** @param {number} index */
  chooseFisheye(index) {
    if (this.lens) this.change({fisheye: this.lens.fisheye.names[index]});
  }

  /** @param {string} channel */
  chooseChannel(channel) {
    this.channel = channel;
    this.onChange();
  }

  /** @param {Reply} reply */
  show({lens, size: [width]}) {
    this.lens = lens;
    for (const key of /** @type {const} */ (['fisheye', 'projection', 'filter'])) {
      showChoice(key, lens[key].names, (name) => name === lens[key].value, (name) => this.change({[key]: name}));
    }
    showChoice('channel', CHANNELS, (name) => name === this.channel, (name) => this.chooseChannel(name));
    this.showSlider('fov', lens.fov, isPanoramic(lens.fisheye.value, lens.projection.value) ? 360 : 179);
    this.showSlider('rays', lens.rays, width);
    setEnabled(byId('reset'), Object.keys(this.switches).length > 0);
  }

  /** @param {'fov'|'rays'} key @param {number} value @param {number} most */
  showSlider(key, value, most) {
    const slider = inputById(key);
    if (slider.max !== String(most)) slider.max = String(most);
    slider.value = String(this.switches[key] ?? value);  // A slider that is being dragged is ahead of the picture.
    setText(`${key}-value`, brief(value));
  }
}

/**
 * Only such a lens can see 180 degrees or more.
 * @param {string} fisheye @param {string} projection
 */
function isPanoramic(fisheye, projection) {
  return fisheye === 'none' && projection === 'angular';
}
