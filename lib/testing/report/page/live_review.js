/** @typedef {{text: string, kind: 'done'|'refused'|'plain'}} News */

/** What `review` adds to the report: a button that accepts, and a reload for each later run. */
class LiveReview {
  /** @param {Run} run @param {Marks} marks @param {Serving} serving */
  constructor(run, marks, serving) {
    this.run = run;
    this.marks = marks;
    this.serving = serving;
    this.isBusy = false;
    this.trouble = '';
    /** @type {News[]} What the page before the reload had to tell. */
    this.news = history.state?.news || [];
    history.replaceState(null, '');
    history.scrollRestoration = 'auto';

    this.button = byId('accept-marked');
    this.button.hidden = byId('copy').hidden;
    this.button.onclick = () => this.accept();
    marks.watch(this.button, () => this.updateButton());
    this.show();
    followEditions(serving.edition, (edition) => this.follow(edition));
  }

  canAccept() {
    return !this.isBusy && !this.trouble && !this.serving.obstacle && this.marks.toAccept().length > 0;
  }

  updateButton() {
    const marked = this.marks.toAccept();
    const deleted = totalOf(marked.filter(({group}) => !group.isOpen));
    const taken = totalOf(marked) - deleted;
    this.button.textContent = deleted === 0 ? `Accept ${withCommas(taken)} marked` :
        taken === 0 ? `Delete ${counted(deleted, 'golden')}` : `Accept ${withCommas(taken)}, delete ${withCommas(deleted)}`;
    setEnabled(this.button, this.canAccept());
  }

  show() {
    const {obstacle} = this.serving;
    const troubles = [this.trouble, obstacle && !this.button.hidden ? `Nothing can be accepted from here: ${obstacle}` : ''];
    byId('news').replaceChildren(
        ...this.news.map(({text, kind}) => element('p', `note ${kind}`, text)),
        ...troubles.filter(Boolean).map((text) => element('p', 'note', text)));
    this.updateButton();
  }

  /** @param {?Edition} edition */
  follow(edition) {
    if (this.isBusy) return;  // It reloads in any case.
    this.trouble = edition ? edition.problem : SERVER_IS_GONE;
    if (edition && !this.trouble && edition.number !== this.serving.edition) {
      this.reloadWith([{text: `These results came at ${new Date().toLocaleTimeString()}.`, kind: 'plain'}]);
    } else {
      this.show();
    }
  }

  async accept() {
    if (!this.canAccept()) return;
    const request = {edition: this.serving.edition, choices: choicesFor(this.run, this.marks.toAccept())};
    this.isBusy = true;
    this.updateButton();
    try {
      /** @type {{tallies: string[], problems: string[]}} */
      const {tallies, problems} = await (await postToServer('accept', request)).json();
      /** @type {(texts: string[], kind: News['kind']) => News[]} */
      const asNews = (texts, kind) => texts.map((text) => ({text, kind}));
      this.reloadWith([...asNews(tallies, 'done'), ...asNews(problems, 'refused')]);
    } catch (error) {
      this.isBusy = false;
      this.news = [{text: /** @type {Error} */ (error).message, kind: 'refused'}];
      this.show();
      scrollTo(0, 0);
    }
  }

  /**
   * The address and the marks outlast it.
   * @param {News[]} news
   */
  reloadWith(news) {
    this.isBusy = true;
    history.scrollRestoration = 'manual';  // The news is at the top.
    history.replaceState({news}, '');
    location.reload();
  }
}
