// Draws a mesh with WebGL 2, in two dimensions: one upload a frame, and one draw call a batch.
import { type Mesh, type Texture, type TextureSlot, type View, quadIndices } from "fxgate/runtime";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec2 halfView;
out vec2 vUv;
out vec4 vColor;
void main() {
  gl_Position = vec4(position / halfView, 0, 1);
  vUv = uv;
  vColor = color;
}`;
const FRAGMENT_SHADER = `#version 300 es
precision mediump float;
in vec2 vUv;
in vec4 vColor;
uniform sampler2D image;
out vec4 result;
void main() { result = texture(image, vUv) * vColor; }`;

export class Renderer {
  /** A handle is an index. The first is white, for emitters without an image. */
  private readonly textures: WebGLTexture[] = [];
  private readonly straight = new Map<string, TextureSlot>();
  private readonly premultiplied = new Map<string, TextureSlot>();
  private readonly gl: WebGL2RenderingContext;

  readonly view: View = {
    findTexture: ({ name, premultiply }) => (premultiply ? this.premultiplied : this.straight).get(name),
  };

  /** The canvas shows `width` by `height` of the world, around its origin. */
  constructor(canvas: HTMLCanvasElement, width: number, height: number, private readonly mesh: Mesh) {
    // The picture stays, so that the last frame can be saved.
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("This browser has no WebGL 2.");
    this.gl = gl;

    const program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, "halfView"), width / 2, height / 2);

    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(mesh.capacity), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, mesh.bytes.length, gl.DYNAMIC_DRAW);
    const { stride, position, uv, color } = mesh.layout;
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, stride, position);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, stride, uv);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, color);
    for (const location of [0, 1, 2]) gl.enableVertexAttribArray(location);
    gl.enable(gl.BLEND);
    this.addTexture(new ImageData(new Uint8ClampedArray(4).fill(255), 1));
  }

  /** Loads the files among `textures`, which are relative to their effect's address. */
  async load(textures: Texture[], effect: URL): Promise<void> {
    await Promise.all(textures.filter(({ isFile }) => isFile).map(async ({ name, premultiply }) => {
      const response = await fetch(new URL(name, effect));
      if (!response.ok) throw new Error(`Cannot load ${response.url}.`);
      const image = await createImageBitmap(await response.blob(),
        { premultiplyAlpha: premultiply ? "premultiply" : "none", colorSpaceConversion: "none" });
      const slot = { handle: this.addTexture(image), aspect: image.width / image.height };
      (premultiply ? this.premultiplied : this.straight).set(name, slot);
    }));
  }

  private addTexture(image: TexImageSource): number {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return this.textures.push(texture) - 1;
  }

  draw(): void {
    const { gl, mesh } = this;
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (mesh.quads === 0) return;
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, mesh.bytes, 0, mesh.byteLength);
    for (const batch of mesh.batches) {
      gl.bindTexture(gl.TEXTURE_2D, this.textures[batch.handle]);
      gl.blendFunc(batch.blendSource, batch.blendDestination);
      gl.drawElements(gl.TRIANGLES, 6 * batch.quads, gl.UNSIGNED_INT, 4 * 6 * batch.firstQuad);
    }
  }
}
