/** @param {Probe|undefined} probe */
function probeText(probe) {
  if (!probe) return 'Walk with W A S D, drag to turn, and click to ask what a pixel shows. ? lists the keys.';
  const {pixel, kind, texture, cell, face, sprite, name, point, distance, u, z} = probe;
  return [
    `Pixel (${pixel.join(', ')}): ${kind}` + (sprite === undefined ? '' : ` ${sprite}`) + (name ? ` “${name}”` : '') +
        (cell ? ` in cell (${cell.join(', ')})` : ''),
    ...(face ? [`${face} face`] : []),
    ...(distance === undefined ? [] : [`distance ${brief(distance)}`]),
    texture === null ? 'a plain colour' : `texture ${texture}`,
    ...(point ? [`at (${point.map(brief).join(', ')})`] : []),
    ...(u === undefined ? [] : [`u ${u.toFixed(3)}`]),
    ...(z === undefined ? [] : [`z ${brief(z)}`]),
  ].join(', ');
}
