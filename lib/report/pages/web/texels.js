// Textures as the rasteriser samples them.

/** @typedef {{ width: number, height: number, rgba: Float32Array }} Texels Edge texels repeat once on every side. */

/** @param {number} value */
function linearFromSrgb(value) {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** @param {number} value */
function srgbFromLinear(value) {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** @param {LayerInfo["texture"]} texture */
async function readPlanes({ blob, width, height }) {
  const next = await readNumbers(blob);
  const planes = new Uint8Array(4 * width * height);
  for (let i = 0, value = 0; i < planes.length; i++) planes[i] = value += next();
  return planes;
}

/**
 * One for each tile.
 * @param {LayerInfo} layer
 * @param {boolean} linear
 * @returns {Promise<Texels[]>}
 */
async function readTexels(layer, linear) {
  const { width } = layer.texture;
  const height = layer.texture.height / layer.tiles;
  const planes = await readPlanes(layer.texture);
  const area = planes.length / 4;
  return Array.from({ length: layer.tiles }, (_, tile) => {
    const rgba = new Float32Array(4 * (width + 2) * (height + 2));
    for (let y = -1, to = 0; y <= height; y++) {
      const row = tile * height + Math.min(Math.max(y, 0), height - 1);
      for (let x = -1; x <= width; x++) {
        const from = row * width + Math.min(Math.max(x, 0), width - 1);
        const alpha = planes[3 * area + from] / 255;
        for (let channel = 0; channel < 3; channel++) {
          const value = planes[channel * area + from] / 255;
          rgba[to++] = (linear ? linearFromSrgb(value) : value) * (layer.premultipliesTexture ? alpha : 1);
        }
        rgba[to++] = alpha;
      }
    }
    return { width, height, rgba };
  });
}
