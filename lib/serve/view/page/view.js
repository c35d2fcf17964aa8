/** Joins the parts of the page, and holds where the camera is. The server remembers nothing of that. */
class View {
  constructor() {
    const want = () => this.want();
    this.frames = new Frames(this);
    this.steering = new Steering(() => this.go({}));
    this.doors = new SlidingDoors();
    this.picture = new Picture((turn, tilt) => this.steering.look(turn, tilt), (pixel) => this.probe(pixel));
    this.map = new MapView((destination) => this.go({destination}));
    this.lens = new LensPanel(want);
    this.draft = new Draft();
    this.playback = new Playback(() => {
      this.probed = undefined;
      this.want();
    });
    this.pathPanel = new PathPanel(this.draft, () => this.go({}), (stop) => this.visit(stop));
    this.isFlying = false;
    /** @type {?Reply} The one on the screen. */
    this.shown = null;
    /** @type {?Place} That of the latest reply, whose picture may not be there yet. */
    this.place = null;
    this.timeOfPanels = 0;
    /** @type {FrameRequest} What only the next request asks for. */
    this.once = {};
    /** @type {number[]|undefined} */
    this.probed = undefined;
    /** @type {(() => void)[]} They wait for the picture that is on its way. */
    this.waiting = [];
    /** @type {number|undefined} */
    this.playTimer = undefined;
    listenToKeys(this);
    listenToPad(this.steering);
    this.want();
  }

  want() {
    if (!this.frames.isRunning) byId('picture').setAttribute('aria-busy', 'true');
    this.frames.want();
  }

  /**
   * Leaves the path, and does that from where the camera is.
   * @param {FrameRequest} deed
   */
  go(deed) {
    Object.assign(this.once, deed);
    this.probed = undefined;
    this.playback.leave();
    this.want();
  }

  /** @param {?Place} place Null for the scene's camera. */
  jumpTo(place) {
    this.doors.stop();
    this.once = {};
    this.go({place});
  }

  /** @param {Stop} stop */
  visit({player, ground, doors}) {
    this.jumpTo({ground, pose: {...player, doors}});
  }

  level() {
    this.withPicture(({place}) => this.steering.look(0, -place.pose.pitch));
  }

  switchGait() {
    this.isFlying = !this.isFlying;
    byId('fly').setAttribute('aria-pressed', String(this.isFlying));
    for (const node of byId('pad').querySelectorAll('button')) {
      if (PUSHES[node.dataset.push || ''][0] === 'up') node.hidden = !this.isFlying;
    }
    this.go({lands: !this.isFlying});
  }

  /** @param {number[]} pixel */
  probe(pixel) {
    this.probed = pixel;
    this.want();
  }

  /**
   * A key may come while the last step is still being drawn.
   * @param {(reply: Reply) => void} act
   */
  withPicture(act) {
    const withShown = () => this.shown && act(this.shown);
    if (this.frames.isRunning) this.waiting.push(withShown);
    else withShown();
  }

  /** @param {'keyframes'|'route'} kind */
  drop(kind) {
    this.withPicture((reply) => this.pathPanel.edit(() => this.draft.add(kind, reply)));
  }

  copyPlayer() {
    this.withPicture(({place}) => copy('the pose', `"player": ${sceneText(playerOf(place))}`));
  }

  copyCommand() {
    this.withPicture(({command}) => {
      if (command) copy('the command', command);
      else showNote('No command makes this picture while the scene is broken');
    });
  }

  /** @return {FrameRequest} */
  nextRequest() {
    const millisecondsBetweenPanels = 80;
    const {place = this.place, ...once} = this.once;
    const motion = this.steering.take();
    const isMoving = Object.values(motion).some(Boolean);
    const skipsPanels = isMoving && performance.now() < this.timeOfPanels + millisecondsBetweenPanels;
    if (!skipsPanels) this.timeOfPanels = performance.now();
    this.once = {};
    return {
      switches: this.lens.switches,
      channel: this.lens.channel,
      draft: this.draft.path(),
      frame: this.playback.take(),
      // The field of view is the lens's, and the old one may not suit a new lens.
      place: place && {...place, pose: {...place.pose, fov: undefined, doors: {...place.pose.doors, ...this.doors.take()}}},
      gait: this.isFlying ? 'flying' : 'walking',
      motion,
      skips_map: skipsPanels,
      probe: this.probed,
      ...once,
    };
  }

  /** @param {Reply} reply */
  hear({place, door, note, map, path}) {
    if (!this.place) followEditions(place.edition ?? 0, (edition) => edition ? this.want() : this.fail(SERVER_IS_GONE));
    this.place = place;
    if (door) this.doors.toggle(door);
    if (note) showNote(note);
    const lacksDraft = this.draft.state.kind !== 'scene' && !this.draft.path();
    this.playback.show(lacksDraft ? null : path, place.pose.time ?? 0);
    this.awaitNextOfPath();
    if (!map || this.steering.held.size > 0 || this.doors.slides.size > 0) this.want();
  }

  /**
   * While the camera moves, only some frames have the map, and only those update the panels.
   * @param {Frame} frame
   */
  show(frame) {
    const {reply, map} = frame;
    this.shown = reply;
    this.picture.show(frame);
    if (map && reply.map) {
      this.map.show(map, reply.map.area, this.draft.stops());
      this.lens.show(reply);
      this.showTexts(reply);
    }
    if (this.steering.held.size > 0 || this.playback.start) this.stopWaiting();
  }

  /** @param {Reply} reply */
  showTexts({file, problem, warnings, place, probe, command, draft_remarks: remarks}) {
    if (document.title !== `gridcast: ${file}`) document.title = `gridcast: ${file}`;
    setText('file', file);
    setText('problem', problem);
    setText('pose', Object.entries(playerOf(place)).map(([key, value]) => `${key} ${brief(value)}`).join(', '));
    setText('probe', probeText(probe));
    setItems('warnings', warnings);
    setItems('remarks', remarks);
    setEnabled(byId('copy-command'), Boolean(command));
  }

  awaitNextOfPath() {
    const milliseconds = this.playback.millisecondsToNext();
    clearTimeout(this.playTimer);
    if (milliseconds !== null) this.playTimer = setTimeout(() => this.want(), Math.ceil(milliseconds));
  }

  /**
   * The last good picture stays.
   * @param {string} message
   */
  fail(message) {
    setText('problem', message);
    this.doors.stop();
    this.playback.leave();
  }

  rest() {
    byId('picture').setAttribute('aria-busy', 'false');
    this.stopWaiting();
  }

  stopWaiting() {
    for (const act of this.waiting.splice(0)) act();
  }
}

// The files of this folder are joined into one script, in any order. This runs after all of them.
queueMicrotask(() => new View());
