/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

function switchTheme() {
  const theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  setTheme(theme);
  remember('theme', theme);
}

function startTheme() {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  dark.onchange = () => setTheme(dark.matches ? 'dark' : 'light');
  setTheme(recall('theme') || (dark.matches ? 'dark' : 'light'));
}
