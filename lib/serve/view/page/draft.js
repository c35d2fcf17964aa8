/** @typedef {'scene'|'keyframes'|'route'} PathKind */
/** @typedef {{player: Player, ground: number, doors: Doors, doorsAtRest: Doors, time: number}} Stop Of either kind of draft. */

const LONGEST_DRAFT_SECONDS = 3600;

/** The path that is being made. The browser keeps it over a reload. */
class Draft {
  constructor() {
    this.storageKey = `draft ${location.pathname}`;
    /** @type {{kind: PathKind, keyframes: Stop[], route: Stop[], style: Object<string, boolean>}} */
    this.state = recall(this.storageKey) ||
        {kind: 'scene', keyframes: [], route: [], style: {smooth: true, ease: true, loop: false}};
  }

  save() {
    remember(this.storageKey, this.state);
  }

  stops() {
    return this.state.kind === 'scene' ? [] : this.state[this.state.kind];
  }

  /** A route's style has no `smooth`, since it always is. */
  styleNames() {
    return Object.keys(this.state.style).filter((name) => name !== 'smooth' || this.state.kind === 'keyframes');
  }

  /** @param {'keyframes'|'route'} kind @param {Reply} reply */
  add(kind, {place, doors_at_rest: doorsAtRest, cell_side: cellSide}) {
    this.state.kind = kind;
    const player = playerOf(place);
    const last = this.stops()[this.stops().length - 1];
    const time = last ? Math.round(10 * (last.time + secondsBetween(last.player, player, cellSide))) / 10 : 0;
    this.stops().push({player, ground: place.ground, doors: place.pose.doors || {}, doorsAtRest, time});
  }

  /**
   * The later keyframes move along.
   * @param {number} index @param {number} time
   */
  retime(index, time) {
    const stops = this.stops();
    const shift = time - stops[index].time;
    for (const stop of stops.slice(index)) stop.time = Math.round(1000 * (stop.time + shift)) / 1000;
  }

  /** A door that ever moves is in every keyframe, or it would begin to move with the first. */
  keyframes() {
    const atRest = Object.assign({}, ...this.stops().map(({doorsAtRest}) => doorsAtRest));
    return this.stops().map(({time, player, doors}) =>
      ({time, ...player, ...(Object.keys(atRest).length > 0 ? {doors: {...atRest, ...doors}} : {})}));
  }

  /** As a scene's `path`; null if the scene's own is chosen, or there are too few stops. */
  path() {
    const {kind, style: {smooth, ease, loop}} = this.state;
    if (this.stops().length < 2) return null;
    const style = {...(ease ? {ease} : {}), ...(loop ? {loop} : {})};
    if (kind === 'route') return {...style, route: {via: this.stops().map(({player: {x, y}}) => [x, y])}};
    return {...style, ...(smooth ? {interpolation: 'smooth'} : {}), keyframes: this.keyframes()};
  }

  /** With a line for each keyframe. */
  text() {
    return `"path": ${sceneText(this.path())}`.replace(/ ?(\{"time")/g, '\n  $1').replace(/\}\]\}$/, '}\n]}');
  }
}

/**
 * At the pace of a route, and with time to turn.
 * @param {Player} from @param {Player} to @param {number} cellSide
 */
function secondsBetween(from, to, cellSide) {
  const [cellsASecond, degreesASecond] = [1.5, 45];
  const turn = Math.abs((to.heading - from.heading + 540) % 360 - 180);
  return Math.max(1, Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) / cellSide / cellsASecond, turn / degreesASecond);
}
