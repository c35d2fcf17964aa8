/** @type {Object<string, [keyof Motion, number]>} What a held key or button moves, and how far in a second. */
const PUSHES = {
  ahead: ['ahead', 2], back: ['ahead', -2], right: ['right', 2], left: ['right', -2], up: ['up', 1], down: ['up', -1],
  turnRight: ['turn', 110], turnLeft: ['turn', -110], lookUp: ['tilt', 40], lookDown: ['tilt', -40],
};

/** @return {Motion} */
function noMotion() {
  return {ahead: 0, right: 0, up: 0, turn: 0, tilt: 0};
}

/** Adds up what keys, buttons and drags ask of the camera between two frames. */
class Steering {
  /** @param {() => void} onSteer */
  constructor(onSteer) {
    this.onSteer = onSteer;
    this.motion = noMotion();
    this.isRunning = false;
    /** @type {Map<string, {push: string, since: number}>} By the key or finger that holds it. */
    this.held = new Map();
  }

  /**
   * It counts as held for one frame already, so that the first picture shows it.
   * @param {string} holder @param {string} push
   */
  press(holder, push) {
    if (this.held.has(holder)) return;
    this.held.set(holder, {push, since: performance.now() - 1000 / 60});
    this.onSteer();
  }

  /** @param {string} holder */
  release(holder) {
    if (!this.held.has(holder)) return;
    this.gather();
    this.held.delete(holder);
    this.onSteer();
  }

  releaseAll() {
    for (const holder of [...this.held.keys()]) this.release(holder);
  }

  /** @param {number} turn @param {number} tilt */
  look(turn, tilt) {
    this.motion.turn += turn;
    this.motion.tilt += tilt;
    this.onSteer();
  }

  gather() {
    const [now, runningPace] = [performance.now(), 2.5];
    for (const hold of this.held.values()) {
      const [axis, speed] = PUSHES[hold.push];
      this.motion[axis] += speed * (this.isRunning ? runningPace : 1) * (now - hold.since) / 1000;
      hold.since = now;
    }
  }

  /** All since the last call. After a stall it is cut short, so that the camera does not leap. */
  take() {
    const mostCells = 2;
    this.gather();
    const {motion} = this;
    this.motion = noMotion();
    for (const axis of /** @type {const} */ (['ahead', 'right', 'up'])) motion[axis] = clamp(motion[axis], -mostCells, mostCells);
    return motion;
  }
}

/** @param {Steering} steering */
function listenToPad(steering) {
  for (const node of byId('pad').querySelectorAll('button')) {
    node.onpointerdown = ({pointerId}) => {
      node.setPointerCapture(pointerId);
      steering.press(`pointer ${pointerId}`, node.dataset.push || '');
    };
    node.onpointerup = node.onpointercancel = ({pointerId}) => steering.release(`pointer ${pointerId}`);
    node.oncontextmenu = (event) => event.preventDefault();
  }
}
