/** Shows and copies the command that accepts what is marked. */
class CommandDialog {
  /** @param {Run} run @param {Marks} marks @param {string} folder That of the results. */
  constructor(run, marks, folder) {
    this.run = run;
    this.marks = marks;
    this.folder = Object.assign(/** @type {HTMLInputElement} */ (byId('folder')), {value: folder});
    this.folder.onchange = () => this.open();
    byId('copy').hidden = !marks.markable.some((entry) => canHave(entry, 'accept'));
  }

  async open() {
    if (byId('copy').hidden) return;
    const marked = this.marks.toAccept();
    const command = marked.length > 0 ? acceptCommand(this.run, marked, this.folder.value) : '';
    Object.assign(byId('command'), {textContent: command, hidden: !command});
    byId('copied').textContent = command ? 'Select this command and copy it' : 'First mark a case or a group as accepted';
    openDialog('decision');
    if (!command) return;
    const deleted = totalOf(marked.filter(({group}) => !group.isOpen));
    try {
      await navigator.clipboard.writeText(command);
      byId('copied').textContent = `Copied the command that accepts ${counted(totalOf(marked) - deleted, 'case')}` +
          (deleted > 0 ? ` and deletes ${counted(deleted, 'golden')}` : '');
    } catch (error) {
      console.warn('The browser does not let this page copy.', error);
    }
  }
}
