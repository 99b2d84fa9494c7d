// Draws textured quads with OpenGL's blending. A canvas has no such blending, and WebGL is often absent on build
// machines and remote desktops.

/** @type {Record<string, number[][]>} The two colours of a board's squares. */
const kBackgrounds = {
  Dark: [[16, 18, 24], [16, 18, 24]],
  Light: [[216, 219, 224], [216, 219, 224]],
  Checked: [[88, 88, 88], [120, 120, 120]],
};
const kCheckSquares = 16;

/** @type {Record<number, number[]>} The factors that equal a + b x source alpha, as [a, b]. */
const kAlphaFactors = { 0: [0, 0], 1: [1, 0], 770: [0, 1], 771: [1, -1] };

/**
 * @param {number} factor
 * @param {number} channel
 * @param {Float32Array} source
 * @param {Float32Array} target
 */
function blendFactor(factor, channel, source, target) {
  if (factor <= 1) return factor;
  if (factor === 776) return channel === 3 ? 1 : Math.min(source[3], 1 - target[3]);
  const color = factor < 772 ? source : target;
  const value = color[factor >= 770 && factor <= 773 ? 3 : channel];
  return factor % 2 === 0 ? value : 1 - value;
}

/**
 * The x for which start + slope x lies in 0..1.
 * @param {number} start
 * @param {number} slope
 */
function unitSpan(start, slope) {
  if (Math.abs(slope) < 1e-9) return start >= 0 && start < 1 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const [one, other] = [-start / slope, (1 - start) / slope];
  return slope > 0 ? [one, other] : [other, one];
}

class Raster {
  /**
   * @param {number} side In pixels.
   * @param {string} background
   * @param {boolean} linear
   */
  constructor(side, background, linear) {
    this.side = side;
    this.linear = linear;
    this.rgba = new Float32Array(4 * side * side);
    this.row = new Float32Array(4 * side);
    const squares = kBackgrounds[background].map((color) =>
      color.map((byte) => (linear ? linearFromSrgb(byte / 255) : byte / 255)));
    const square = (/** @type {number} */ pixel) => Math.floor((pixel * kCheckSquares) / side);
    const rows = [0, 1].map((shift) =>
      this.row.map((_, i) => (i % 4 === 3 ? 1 : squares[(square(i >> 2) + shift) % 2][i % 4])));
    for (let y = 0; y < side; y++) this.rgba.set(rows[square(y) % 2], 4 * side * y);
  }

  /**
   * @param {Layer} layer
   * @param {Particle} particle
   */
  drawQuad({ info, texture }, particle) {
    const size = particle.size * this.side;
    if (size <= 0) return;
    const [width, height] = [size * Math.min(info.aspect, 1), size / Math.max(info.aspect, 1)];
    const [sine, cosine] = [Math.sin, Math.cos].map((wave) => wave((particle.rotation * Math.PI) / 180));
    const [x, y] = [particle.x * this.side - 0.5, particle.y * this.side - 0.5];
    const alpha = info.premultipliesVertices ? particle.color[3] : 1;
    const tint = particle.color.map((value, i) => Math.min(Math.max(i < 3 ? value * alpha : value, 0), 1));
    const reach = (Math.abs(sine) * width + Math.abs(cosine) * height) / 2;
    const [du, dv] = [cosine / width, -sine / height];
    for (let row = Math.max(0, Math.ceil(y - reach)); row < Math.min(this.side, y + reach); row++) {
      const u = 0.5 + ((row - y) * sine) / width - x * du;
      const v = 0.5 + ((row - y) * cosine) / height - x * dv;
      const [across, down] = [unitSpan(u, du), unitSpan(v, dv)];
      const first = Math.ceil(Math.max(0, across[0], down[0]));
      const count = Math.ceil(Math.min(this.side, across[1], down[1])) - first;
      if (!(count > 0)) continue;
      this.sampleRow(texture, tint, [u + first * du, v + first * dv, du, dv], count);
      this.blendRow(info.blend, 4 * (row * this.side + first), count);
    }
  }

  /**
   * Fills `row` with tinted bilinear samples.
   * @param {Texels} texture
   * @param {number[]} tint
   * @param {number[]} walk The first u and v, and their steps.
   * @param {number} count
   */
  sampleRow({ width, height, rgba }, tint, walk, count) {
    const { row } = this;
    const down = 4 * (width + 2);
    for (let i = 0; i < count; i++) {
      const x = (walk[0] + i * walk[2]) * width + 0.5;
      const y = (walk[1] + i * walk[3]) * height + 0.5;
      const right = x - (x | 0);
      const lower = y - (y | 0);
      for (let channel = 0, at = (y | 0) * down + 4 * (x | 0); channel < 4; channel++, at++) {
        const top = rgba[at] + (rgba[at + 4] - rgba[at]) * right;
        const bottom = rgba[at + down] + (rgba[at + down + 4] - rgba[at + down]) * right;
        row[4 * i + channel] = (top + (bottom - top) * lower) * tint[channel];
      }
    }
  }

  /**
   * @param {number[]} blend
   * @param {number} offset
   * @param {number} count
   */
  blendRow(blend, offset, count) {
    const { row, rgba } = this;
    const [source, target] = [kAlphaFactors[blend[0]], kAlphaFactors[blend[1]]];
    if (!source || !target) {
      this.blendRowByColor(blend, offset, count);
      return;
    }
    for (let i = 0; i < 4 * count; i += 4) {
      const added = source[0] + source[1] * row[i + 3];
      const kept = target[0] + target[1] * row[i + 3];
      for (let at = i; at < i + 4; at++) {
        const value = row[at] * added + rgba[offset + at] * kept;
        rgba[offset + at] = value < 1 ? value : 1;
      }
    }
  }

  /**
   * @param {number[]} blend
   * @param {number} offset
   * @param {number} count
   */
  blendRowByColor(blend, offset, count) {
    const [source, target] = [new Float32Array(4), new Float32Array(4)];
    for (let i = 0; i < 4 * count; i += 4) {
      for (let channel = 0; channel < 4; channel++) {
        source[channel] = this.row[i + channel];
        target[channel] = this.rgba[offset + i + channel];
      }
      for (let channel = 0; channel < 4; channel++) {
        const added = source[channel] * blendFactor(blend[0], channel, source, target);
        const kept = target[channel] * blendFactor(blend[1], channel, source, target);
        this.rgba[offset + i + channel] = Math.min(added + kept, 1);
      }
    }
  }

  toImageData() {
    const image = new ImageData(this.side, this.side);
    const { rgba, linear } = this;
    const bytes = image.data;
    for (let i = 0; i < rgba.length; i++) {
      bytes[i] = i % 4 === 3 ? 255 : 255 * (linear ? srgbFromLinear(rgba[i]) : rgba[i]);
    }
    return image;
  }
}
