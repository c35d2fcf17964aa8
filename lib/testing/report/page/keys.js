/** @typedef {{keys: string[], meaning: string, act: () => unknown, button?: string}} Action */

/** @param {Report} report @return {Action[]} */
function actionsOf(report) {
  const {viewer, sidebar} = report;
  return [
    {keys: ['j', 'ArrowDown'], meaning: 'Next case', act: () => report.step(1)},
    {keys: ['k', 'ArrowUp'], meaning: 'Previous case', act: () => report.step(-1)},
    {keys: ['g'], meaning: 'First case of the next group', act: () => report.nextGroup()},
    {keys: ['o'], meaning: 'Overview', act: () => report.go({})},
    {keys: ['/'], meaning: 'Search; Enter, Escape or an arrow leaves the box', act: () => sidebar.focusSearch()},
    {keys: ['a'], meaning: 'Accept this case', act: () => report.mark('accept', 'case')},
    {keys: ['r'], meaning: 'Reject this case', act: () => report.mark('reject', 'case')},
    {keys: ['A'], meaning: 'Accept its group', act: () => report.mark('accept', 'group')},
    {keys: ['R'], meaning: 'Reject its group', act: () => report.mark('reject', 'group')},
    {keys: ['c'], meaning: 'Copy the accept command', act: () => report.copyCommand(), button: 'copy'},
    {keys: ['1'], meaning: 'Side by side', act: () => report.goToView('side')},
    {keys: ['2'], meaning: 'Slider', act: () => report.goToView('slider')},
    {keys: ['3'], meaning: 'Blink', act: () => report.goToView('blink')},
    {keys: ['+', '='], meaning: 'Zoom in', act: () => viewer.stepZoom(1), button: 'zoom-in'},
    {keys: ['-'], meaning: 'Zoom out', act: () => viewer.stepZoom(-1), button: 'zoom-out'},
    {keys: ['0'], meaning: 'Fit the picture', act: () => viewer.fit(), button: 'zoom-fit'},
    {keys: ['z'], meaning: 'Zoom to the changes, then closer', act: () => viewer.goToChange(), button: 'zoom-change'},
    {keys: ['t'], meaning: 'Light or dark', act: switchTheme, button: 'theme'},
    {keys: ['?'], meaning: 'This list', act: () => openDialog('keys'), button: 'help'},
  ];
}

/** @param {string} id */
function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (!dialog.open) dialog.showModal();
}

/** @param {Report} report */
function listenToKeys(report) {
  const actions = actionsOf(report);
  for (const {keys, meaning, act, button} of actions) {
    const names = keys.map((key) => element('kbd', '', key.replace('Arrow', '')));
    byId('key-list').append(tableRow(element('span', '', ...names), meaning));
    if (button) byId(button).onclick = act;
  }
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target === report.sidebar.box) {
      if (!['Enter', 'Escape', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
      event.preventDefault();  // Escape would clear the box.
      report.leaveSearch(event.key !== 'Escape');
      return;
    }
    const action = actions.find(({keys}) => keys.includes(event.key));
    const scrollsOverview = event.key.startsWith('Arrow') && byId('case').hidden;
    if (!action || scrollsOverview || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    action.act();
  };
}
