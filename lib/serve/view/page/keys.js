// Letters and digits go by their place on the keyboard, so that no layout makes two of them one key.

/** @type {Object<string, string>} */
const PUSH_OF_KEY = {
  KeyW: 'ahead', KeyS: 'back', KeyA: 'left', KeyD: 'right', KeyR: 'up', KeyV: 'down',
  ArrowUp: 'ahead', ArrowDown: 'back', ArrowLeft: 'turnLeft', ArrowRight: 'turnRight', PageUp: 'lookUp', PageDown: 'lookDown',
};

const WAYS_TO_MOVE = [
  [['W', 'A', 'S', 'D'], 'Walk; with Shift, run'],
  [['←', '→', '↑', '↓'], 'Turn and walk. A drag on the picture also turns.'],
  [['PageUp', 'PageDown'], 'Look up and down'],
  [['R', 'V'], 'Rise and sink, in flight'],
];

/** @typedef {{keys: string[], meaning: string, act: (key: string) => unknown, button?: string}} Action */

/** @param {View} view @return {Action[]} */
function actionsOf(view) {
  return [
    {keys: ['L'], meaning: 'Look level', act: () => view.level()},
    {keys: ['E'], meaning: 'Open or shut the door ahead', act: () => view.go({seeks_door: true}), button: 'door'},
    {keys: ['F'], meaning: 'Fly through walls, or land', act: () => view.switchGait(), button: 'fly'},
    {keys: ['Home'], meaning: 'Go to the scene’s camera', act: () => view.jumpTo(null), button: 'start'},
    {keys: ['1', '2', '3', '4'], meaning: 'The fisheye fix', act: (key) => view.lens.chooseFisheye(Number(key) - 1)},
    {keys: ['K'], meaning: 'Drop a keyframe', act: () => view.drop('keyframes'), button: 'add-keyframe'},
    {keys: ['P'], meaning: 'Drop a route point', act: () => view.drop('route'), button: 'add-point'},
    {keys: ['Space'], meaning: 'Play or pause the path', act: () => view.playback.toggle(), button: 'play'},
    {keys: ['C'], meaning: 'Copy the render command', act: () => view.copyCommand(), button: 'copy-command'},
    {keys: ['X'], meaning: 'Copy the pose as "player"', act: () => view.copyPlayer(), button: 'copy-player'},
    {keys: ['?'], meaning: 'This list', act: () => openDialog('keys'), button: 'help'},
  ];
}

/**
 * Whether the key is meant for the browser, or for the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForOthers({ctrlKey, metaKey, altKey, target, key}) {
  if (ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return true;
  if (target instanceof HTMLInputElement) return target.type !== 'range' || key.length > 1;
  return target instanceof HTMLButtonElement && key === ' ';
}

/** @param {View} view */
function listenToKeys(view) {
  const {steering} = view;
  const actions = actionsOf(view);
  const rows = /** @type {[string[], string][]} */ ([...WAYS_TO_MOVE, ...actions.map(({keys, meaning}) => [keys, meaning])]);
  byId('key-list').append(...rows.map(([keys, meaning]) =>
    tableRow(element('span', '', ...keys.map((key) => element('kbd', '', key))), meaning)));
  for (const {keys: [key], meaning, act, button: id} of actions) {
    if (id) Object.assign(byId(id), {title: `${meaning} (${key})`, onclick: () => act(key)});
  }

  document.onkeydown = (event) => {
    steering.isRunning = event.shiftKey;
    if (event.metaKey) steering.releaseAll();  // macOS tells of no release while it is down.
    if (isForOthers(event)) return;
    const name = event.key === '?' ? '?' : event.code.replace(/^(Key|Digit)/, '');
    const action = actions.find(({keys}) => keys.includes(name));
    if (event.code in PUSH_OF_KEY) steering.press(event.code, PUSH_OF_KEY[event.code]);
    else if (!action) return;
    else if (!event.repeat) action.act(name);
    event.preventDefault();
  };
  document.onkeyup = (event) => {
    steering.release(event.code);
    steering.isRunning = event.shiftKey;
  };
  addEventListener('blur', () => steering.releaseAll());
  // After a click the keys must walk again, and not work the control.
  addEventListener('click', ({detail}) => {
    const isByPointer = detail > 0;
    if (isByPointer) /** @type {?HTMLElement} */ (document.querySelector(':is(button, [type="range"]):focus'))?.blur();
  });
}
