// The line that gives the values of one pixel.

/** @param {CasePictures} pictures */
function showReadoutHint(pictures) {
  const [reading, moving] = matchMedia('(pointer: coarse)').matches ? ['Tap', 'Pinch to zoom.'] :
      ['Point at', 'Drag to move. Pinch, or scroll with Ctrl, to zoom.'];
  const values = pictures.areReadable() ? `${reading} a pixel for its values.` : 'No pixel values; see below.';
  byId('readout').replaceChildren(element('span', 'faint', `${values} ${moving}`));
}

/** @param {Point} pixel @param {CasePictures} pictures @param {Wording} wording */
function showReadout(pixel, pictures, wording) {
  const parts = ['golden', 'actual'].flatMap((role) => {
    const picture = pictures.byRole[role];
    if (!picture || pixel.x < 0 || pixel.y < 0 || pixel.x >= picture.bitmap.width || pixel.y >= picture.bitmap.height) return [];
    const {samples} = picture;
    if (!samples) return [element('span', 'faint', `${wording.roles[role]} cannot be read`)];
    const values = samples.at(pixel);
    const swatch = element('i');
    swatch.style.background = `rgb(${values.slice(0, 3).map((value) => 255 * value / samples.most)})`;
    const depth = samples.most === 255 ? '' : ' (16-bit)';
    return [element('span', '', swatch, `${wording.roles[role]} ${values.join(', ')}${depth}`)];
  });
  if (parts.length > 0) byId('readout').replaceChildren(`(${pixel.x}, ${pixel.y})`, ...parts);
  else showReadoutHint(pictures);
}
