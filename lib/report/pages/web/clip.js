// Particles from the tracks that lib/report/pages/tracks.h wrote.

/** The side of the square in view, in the units of a track's position and size. */
const kViewUnits = 2048;
const kChannelCounts = { square: 9, quad: 12, ribbon: 12 };

/**
 * @typedef {object} Particle Lengths are shares of the view's side, from its top left corner.
 * @property {number} x
 * @property {number} y
 * @property {number} size Its longer side.
 * @property {number[]} across From its left side to its right; for a point of a ribbon, to the older point.
 * @property {number[]} down From its top to its bottom.
 * @property {number} tile
 * @property {number} along For a point of a ribbon, its u.
 * @property {Particle} [older]
 * @property {number[]} color
 * @property {number} slot Its place in the draw order.
 */

/** @typedef {{ x: number, y: number, zoom: number }} Lens Its middle is in shares of the view's side, with y up. */
/** @typedef {{ birth: number, length: number, channels: number[][] }} Track */
/** @typedef {{ info: LayerInfo, tiles: Texels[], tracks: Track[] }} Layer */

/**
 * A channel is its first value, then a span, a bend and an end value for each parabola.
 * @param {() => number} next
 * @param {number} length
 */
function readChannel(next, length) {
  const channel = [next()];
  for (let left = length - 1; left > 0;) {
    const span = next() || left;
    channel.push(span, next(), next());
    left -= span;
  }
  return channel;
}

/**
 * @param {number[]} channel
 * @param {number} age
 */
function channelAt(channel, age) {
  let left = age;
  for (let i = 1; i < channel.length; i += 3) {
    if (left <= channel[i]) {
      const t = left / channel[i];
      return channel[i - 1] + (channel[i + 2] - channel[i - 1]) * t + channel[i + 1] * 4 * t * (1 - t);
    }
    left -= channel[i];
  }
  return channel[0];
}

/**
 * @param {() => number} next
 * @param {number} channelCount
 */
function readTracks(next, channelCount) {
  let birth = 0;
  /** @type {Track[]} */
  const tracks = Array.from({ length: next() }, () => ({ birth: (birth += next()), length: next(), channels: [] }));
  for (let channel = 0; channel < channelCount; channel++) {
    for (const track of tracks) track.channels.push(readChannel(next, track.length));
  }
  return tracks;
}

/**
 * @param {ClipInfo} clip
 * @returns {Promise<Layer[]>}
 */
async function readLayers(clip) {
  const [next, textures] = await Promise.all([
    readNumbers(clip.blob),
    Promise.all(clip.layers.map((info) => readTexels(info, clip.linear))),
  ]);
  return clip.layers.map((info, i) =>
    ({ info, tiles: textures[i], tracks: readTracks(next, kChannelCounts[info.form]) }));
}

/**
 * The `across` and `down` of a quad that faces the viewer.
 * @param {number} size
 * @param {number} rotation Degrees, clockwise.
 * @param {number} aspect
 */
function sidesOfSquare(size, rotation, aspect) {
  const [width, height] = [Math.max(size, 0) * Math.min(aspect, 1), Math.max(size, 0) / Math.max(aspect, 1)];
  const [sine, cosine] = [Math.sin, Math.cos].map((wave) => wave((rotation * Math.PI) / 180));
  return [[width * cosine, width * sine], [-height * sine, height * cosine]];
}

/**
 * The live particles of a recorded frame, in the order in which they are drawn.
 * @param {Layer} layer
 * @param {number} index
 * @param {Lens} lens
 */
function particlesAt(layer, index, lens) {
  /** @type {Particle[]} */
  const particles = [];
  /** @type {Map<number, Particle>} */
  const newestOfRibbons = new Map();
  const { form, aspect, tiles } = layer.info;
  const scale = lens.zoom / kViewUnits;
  for (const { birth, length, channels } of layer.tracks) {
    if (index < birth || index >= birth + length) continue;
    const [x, y, first, second, r, g, b, a, slot, upX, upY, tile = 0] =
      channels.map((channel) => channelAt(channel, index - birth));
    const [across, down] = form === "square"
      ? sidesOfSquare(first * scale, second, aspect)
      : [[first * scale, -second * scale], [-upX * scale, upY * scale]];
    /** @type {Particle} */
    const particle = {
      x: 0.5 + (x / kViewUnits - lens.x) * lens.zoom,
      y: 0.5 - (y / kViewUnits - lens.y) * lens.zoom,
      size: 0,
      across,
      down,
      tile: Math.min(Math.max(Math.round(tile), 0), tiles - 1),
      along: first / kViewUnits,
      color: [r / 255, g / 255, b / 255, a / 255],
      slot,
    };
    if (form === "ribbon") {
      particle.older = newestOfRibbons.get(second);
      newestOfRibbons.set(second, particle);
      const end = particle.older ?? particle;
      particle.across = [end.x - particle.x, end.y - particle.y];
    }
    particle.size = Math.max(Math.hypot(...particle.across), Math.hypot(...down));
    particles.push(particle);
  }
  return particles.sort((one, other) => one.slot - other.slot);
}
