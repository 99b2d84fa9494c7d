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

/** @param {Particle} particle */
function signedAreaOf({ across, down }) {
  return across[0] * down[1] - across[1] * down[0];
}

/**
 * What the texture is multiplied by.
 * @param {LayerInfo} info
 * @param {Particle} particle
 */
function vertexColor({ tint, premultipliesVertices }, { color }) {
  const tinted = color.map((value, i) => value * Math.min(tint[i], 1));
  const [alpha, gain] = premultipliesVertices ? [tinted[3], Math.max(tint[3], 1)] : [1, 1];
  return tinted.map((value, i) =>
    Math.min(Math.max(i < 3 ? value * alpha : value, 0), 1) * Math.max(tint[i], 1) * (i < 3 ? gain : 1));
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
  drawParticle(layer, particle) {
    if (layer.info.form !== "ribbon") this.drawQuad(layer, particle);
    else if (particle.older) this.drawRibbonPiece(layer, particle, particle.older);
  }

  /**
   * @param {Layer} layer
   * @param {Particle} particle
   */
  drawQuad({ info, tiles }, particle) {
    const { across, down } = particle;
    const area = signedAreaOf(particle) * this.side;
    if (area === 0) return;
    const [x, y] = [particle.x * this.side - 0.5, particle.y * this.side - 0.5];
    const color = vertexColor(info, particle);
    const reach = ((Math.abs(across[1]) + Math.abs(down[1])) * this.side) / 2;
    const [du, dv] = [down[1] / area, -across[1] / area];
    const steps = [du, dv, 0, 0, 0, 0];
    for (let row = Math.max(0, Math.ceil(y - reach)); row < Math.min(this.side, y + reach); row++) {
      const u = 0.5 - ((row - y) * down[0]) / area - x * du;
      const v = 0.5 + ((row - y) * across[0]) / area - x * dv;
      const [byU, byV] = [unitSpan(u, du), unitSpan(v, dv)];
      const first = Math.ceil(Math.max(0, byU[0], byV[0]));
      const count = Math.ceil(Math.min(this.side, byU[1], byV[1])) - first;
      if (!(count > 0)) continue;
      this.sampleRow(tiles[particle.tile], [u + first * du, v + first * dv, ...color], steps, count);
      this.blendRow(info.blend, 4 * (row * this.side + first), count);
    }
  }

  /**
   * @param {Layer} layer
   * @param {Particle} newer
   * @param {Particle} older
   */
  drawRibbonPiece({ info, tiles }, newer, older) {
    const corners = [1, 0].flatMap((v) => [newer, older].map((point) => [
      (point.x + point.down[0] * (v - 0.5)) * this.side - 0.5,
      (point.y + point.down[1] * (v - 0.5)) * this.side - 0.5,
      Math.min(Math.max(point.along, 0), 1),
      v,
      ...vertexColor(info, point),
    ]));
    this.drawTriangle(info.blend, tiles[newer.tile], corners.slice(0, 3));
    this.drawTriangle(info.blend, tiles[newer.tile], corners.slice(1));
  }

  /**
   * Triangles with two corners in common find the same places for that edge, and so leave no seam.
   * @param {number[]} blend
   * @param {Texels} texture
   * @param {number[][]} corners Each is x, y, u, v and a colour.
   */
  drawTriangle(blend, texture, corners) {
    const [top, middle, bottom] = corners.sort((one, other) => one[1] - other[1] || one[0] - other[0]);
    for (let row = Math.max(0, Math.ceil(top[1])); row < Math.min(this.side, bottom[1]); row++) {
      const [left, right] = [[top, bottom], row < middle[1] ? [top, middle] : [middle, bottom]]
        .map(([from, to]) => from.map((value, i) => value + ((to[i] - value) * (row - from[1])) / (to[1] - from[1])))
        .sort((one, other) => one[0] - other[0]);
      const first = Math.ceil(Math.max(0, left[0]));
      const count = Math.ceil(Math.min(this.side, right[0])) - first;
      if (!(count > 0)) continue;
      const steps = left.map((value, i) => (right[i] - value) / (right[0] - left[0]));
      const start = left.map((value, i) => value + steps[i] * (first - left[0]));
      this.sampleRow(texture, start.slice(2), steps.slice(2), count);
      this.blendRow(blend, 4 * (row * this.side + first), count);
    }
  }

  /**
   * Fills `row` with coloured bilinear samples.
   * @param {Texels} texture
   * @param {number[]} start The first u, v and colour.
   * @param {number[]} steps What each pixel adds to those.
   * @param {number} count
   */
  sampleRow({ width, height, rgba }, start, steps, count) {
    const { row } = this;
    const down = 4 * (width + 2);
    for (let i = 0; i < count; i++) {
      const x = (start[0] + i * steps[0]) * width + 0.5;
      const y = (start[1] + i * steps[1]) * height + 0.5;
      const right = x - (x | 0);
      const lower = y - (y | 0);
      for (let channel = 0, at = (y | 0) * down + 4 * (x | 0); channel < 4; channel++, at++) {
        const top = rgba[at] + (rgba[at + 4] - rgba[at]) * right;
        const bottom = rgba[at + down] + (rgba[at + down + 4] - rgba[at + down]) * right;
        const value = (top + (bottom - top) * lower) * (start[channel + 2] + i * steps[channel + 2]);
        row[4 * i + channel] = value < 1 ? value : 1;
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
