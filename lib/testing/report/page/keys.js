/** @typedef {{keys: string[], meaning: string, act: () => unknown, button?: string}} Action */

/** @param {Report} report @return {Action[]} */
function markingActions(report) {
  return [
    {keys: ['a'], meaning: 'Accept this case, or take that back', act: () => report.markEntry('accept')},
    {keys: ['r'], meaning: 'Reject this case, or take that back', act: () => report.markEntry('reject')},
    {keys: ['A'], meaning: 'Accept what is shown of its group; rejections stay', act: () => report.markGroup('accept')},
    {keys: ['R'], meaning: 'Reject what is shown of its group', act: () => report.markGroup('reject')},
    {keys: ['u'], meaning: 'Undo the last marking', act: () => report.marks.undo(), button: 'undo'},
    {keys: ['c'], meaning: 'Copy the accept command', act: () => report.commandDialog.open(), button: 'copy'},
  ];
}

/** @param {Report} report @return {Action[]} */
function actionsOf(report) {
  const {viewer, sidebar} = report;
  return [
    {keys: ['j', 'ArrowDown'], meaning: 'Next case', act: () => report.step(1)},
    {keys: ['k', 'ArrowUp'], meaning: 'Previous case', act: () => report.step(-1)},
    {keys: ['g'], meaning: 'First case of the next group', act: () => report.nextGroup()},
    {keys: ['o'], meaning: 'Overview', act: () => report.go({})},
    {keys: ['/'], meaning: 'Search; Enter, Escape or an arrow leaves the box', act: () => sidebar.focusSearch()},
    ...(report.run.canBeMarked ? markingActions(report) : []),
    {keys: ['1'], meaning: 'Side by side', act: () => report.goToView('side')},
    {keys: ['2'], meaning: 'Slider', act: () => report.goToView('slider')},
    {keys: ['3'], meaning: 'Blink', act: () => report.goToView('blink')},
    {keys: ['+', '='], meaning: 'Zoom in', act: () => viewer.stepZoom(1), button: 'zoom-in'},
    {keys: ['-'], meaning: 'Zoom out', act: () => viewer.stepZoom(-1), button: 'zoom-out'},
    {keys: ['0'], meaning: 'Fit the picture', act: () => viewer.fit(), button: 'zoom-fit'},
    {keys: ['z'], meaning: 'Go to the strongest change', act: () => viewer.goToChange(), button: 'zoom-change'},
    {keys: ['t'], meaning: 'Light or dark', act: switchTheme, button: 'theme'},
    {keys: ['?'], meaning: 'This list', act: () => openDialog('keys'), button: 'help'},
  ];
}

/** @param {Report} report */
function listenToKeys(report) {
  const actions = actionsOf(report);
  for (const {keys, meaning, act, button: id} of actions) {
    const names = keys.map((key) => element('kbd', '', key.replace('Arrow', '')));
    byId('key-list').append(tableRow(element('span', '', ...names), meaning));
    if (id) byId(id).onclick = act;
  }
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector('dialog[open]')) return;
    if (event.target === report.sidebar.box) {
      if (!['Enter', 'Escape', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
      event.preventDefault();  // Escape would clear the box.
      report.leaveSearch(event.key !== 'Escape');
      return;
    }
    const action = actions.find(({keys}) => keys.includes(event.key));
    const scrollsOverview = event.key.startsWith('Arrow') && byId('case').hidden && !report.sidebar.hasFocusInList();
    if (!action || scrollsOverview) return;
    event.preventDefault();
    action.act();
  };
}
