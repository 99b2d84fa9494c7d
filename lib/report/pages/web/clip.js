// Particles from the tracks that lib/report/pages/tracks.h wrote.

/** The side of the square in view, in the units of a track's position and size. */
const kViewUnits = 2048;
const kChannelCount = 9;

/**
 * @typedef {object} Particle Position and size are shares of the view's side, from its top left corner.
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {number} rotation Degrees, clockwise.
 * @property {number[]} color
 * @property {number} slot Its place in the draw order.
 */

/** @typedef {{ x: number, y: number, zoom: number }} Lens Its middle is in shares of the view's side, with y up. */
/** @typedef {{ birth: number, length: number, channels: number[][] }} Track */
/** @typedef {{ info: LayerInfo, texture: Texels, tracks: Track[] }} Layer */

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

/** @param {() => number} next */
function readTracks(next) {
  let birth = 0;
  /** @type {Track[]} */
  const tracks = Array.from({ length: next() }, () => ({ birth: (birth += next()), length: next(), channels: [] }));
  for (let channel = 0; channel < kChannelCount; channel++) {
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
  return clip.layers.map((info, i) => ({ info, texture: textures[i], tracks: readTracks(next) }));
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
  for (const { birth, length, channels } of layer.tracks) {
    if (index < birth || index >= birth + length) continue;
    const [x, y, size, rotation, r, g, b, a, slot] = channels.map((channel) => channelAt(channel, index - birth));
    particles.push({
      x: 0.5 + (x / kViewUnits - lens.x) * lens.zoom,
      y: 0.5 - (y / kViewUnits - lens.y) * lens.zoom,
      size: (size / kViewUnits) * lens.zoom,
      rotation,
      color: [r / 255, g / 255, b / 255, a / 255],
      slot,
    });
  }
  return particles.sort((one, other) => one.slot - other.slot);
}
