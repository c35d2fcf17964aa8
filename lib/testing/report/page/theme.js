// The style follows the system. A switch is not stored, since it would then override the system in every later report.

/** @param {string} theme Empty for that of the system. */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
systemIsDark.onchange = () => setTheme('');

function switchTheme() {
  const other = systemIsDark.matches ? 'light' : 'dark';
  setTheme(document.documentElement.dataset.theme ? '' : other);
}
