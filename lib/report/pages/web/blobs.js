// Reads what lib/report/pages/document.h wrote.

/** @param {string} id */
function blobText(id) {
  return byId(id).textContent ?? "";
}

/**
 * Gives a blob's whole numbers, one a call.
 * @param {string} id
 * @returns {Promise<() => number>}
 */
async function readNumbers(id) {
  const text = atob(blobText(id));
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let offset = 0;
  return () => {
    let folded = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = bytes[offset++];
      folded |= (byte & 127) << shift;
    }
    return (folded >>> 1) ^ -(folded & 1);
  };
}

/** @param {string} id */
async function readPicture(id) {
  const picture = new Image();
  picture.src = `data:image/png;base64,${blobText(id)}`;
  await picture.decode();
  return picture;
}

/** @typedef {{ name: string, frames: number[], values: number[] }} Line A value is NaN where there is none. */

/**
 * @param {SeriesInfo} series
 * @param {number} fps Of the timeline.
 * @returns {Promise<Line[]>}
 */
async function readLines(series, fps) {
  const next = await readNumbers(series.blob);
  return series.lines.map(({ name, unit }) => {
    let level = 0;
    const values = Array.from({ length: next() }, () => {
      const code = next();
      if (code === 1) return NaN;
      level += code > 0 ? code - 1 : code;
      return level * unit;
    });
    return { name, values, frames: values.map((_, i) => ((1 + i * series.step) * fps) / series.fps) };
  });
}
