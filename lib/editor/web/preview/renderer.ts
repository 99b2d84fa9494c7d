// Draws the tool's quads with WebGL, as lib/render draws them without: into eight bits of RGBA, with each
// material's two blend factors.
import { kVertexBytes, type Camera, type Material, type Painter, type Pane, type Vec2, type Vec3 } from "../protocol";
import type { Drawable } from "./playback";
import { shaderPainter } from "./shader_painter";

export interface Backdrop {
  /** As in `View`. */
  background: string;
  /** Units between its lines; 0 for none. */
  grid: number;
  /** It is centred on the origin, and has this size in units. */
  screenshot?: { image: ImageBitmap; size: Vec2 };
  overdraw: boolean;
}

/** The colours of 1, 2, 4 and so on to 64 quads on a pixel. */
export const kHeatColors = ["#2b2f77", "#2166ac", "#1fa187", "#7ad151", "#fde725", "#f8821e", "#e8262b"];

const kHeader = "#version 300 es\nprecision highp float;\n";

const kQuadVertex = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec3 right, up;
uniform vec2 center, scale;
out vec2 place;
out vec4 tint;
void main() {
  gl_Position = vec4((vec2(dot(position, right), dot(position, up)) - center) * scale, 0, 1);
  place = uv;
  tint = color;
}`;

const kQuadFragment = `
uniform sampler2D image;
uniform bool counts, premultiplies;
in vec2 place;
in vec4 tint;
out vec4 result;
void main() {
  vec4 texel = texture(image, place);
  if (premultiplies) texel.rgb *= texel.a;
  result = counts ? vec4(1.0 / 255.0) : texel * tint;
}`;

const kScreenVertex = `
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

const kBackdropFragment = `
uniform sampler2D image;
uniform vec3 color;
uniform vec2 origin, imageSize;
uniform float square, grid;
uniform bool linear;
out vec4 result;
void main() {
  vec2 at = gl_FragCoord.xy - origin;
  vec3 shade = color;
  if (square > 0.0) shade = vec3(mod(floor(at.x / square) + floor(at.y / square), 2.0) * 32.0 + 88.0) / 255.0;
  if (grid > 0.0) {
    // Off the middle, so that a line between two pixels gets one of them.
    vec2 near = at + 0.01, away = abs(near - round(near / grid) * grid);
    float ink = min(abs(near.x), abs(near.y)) <= 0.5 ? 0.12 : min(away.x, away.y) <= 0.5 ? 0.04 : 0.0;
    shade = mix(shade, vec3(shade.g > 0.5 ? 0.0 : 1.0), ink);
  }
  if (all(lessThan(abs(at), imageSize / 2.0))) shade = texture(image, vec2(1, -1) * at / imageSize + 0.5).rgb;
  if (linear) shade = mix(shade / 12.92, pow((shade + 0.055) / 1.055, vec3(2.4)), step(0.04045, shade));
  result = vec4(shade, 1);
}`;

const kPresentFragment = `
uniform sampler2D image;
uniform vec3 heat[${kHeatColors.length}];
uniform bool counts, linear;
out vec4 result;
void main() {
  vec3 shade = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb;
  if (linear) shade = mix(shade * 12.92, 1.055 * pow(shade, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shade));
  if (counts) {
    float level = min(log2(max(shade.r * 255.0, 1.0)), ${kHeatColors.length - 1}.0 - 0.001);
    shade = shade.r > 0.0 ? mix(heat[int(level)], heat[int(level) + 1], fract(level)) : vec3(0.04, 0.045, 0.06);
  }
  result = vec4(shade, 1);
}`;

function rgbOf(hex: string): Vec3 {
  return [1, 3, 5].map((at) => (parseInt(hex.slice(at, at + 2), 16) || 0) / 255) as Vec3;
}

/** With the formula of Cocos2d-x, which rounds down. */
function premultiplied(image: ImageData): ImageData {
  const bytes = image.data.map((byte, at) => (at % 4 === 3 ? byte : (byte * (image.data[at | 3] + 1)) >> 8));
  return new ImageData(bytes, image.width);
}

class Program {
  private readonly program: WebGLProgram;
  private readonly places = new Map<string, WebGLUniformLocation | null>();

  constructor(private readonly gl: WebGL2RenderingContext, vertex: string, fragment: string) {
    this.program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, kHeader + source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
  }

  use(uniforms: Record<string, number | boolean | number[]>): void {
    const gl = this.gl;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      if (!this.places.has(name)) this.places.set(name, gl.getUniformLocation(this.program, name));
      const place = this.places.get(name) ?? null;
      if (!Array.isArray(value)) gl.uniform1f(place, Number(value));
      else if (value.length === 2) gl.uniform2fv(place, value);
      else gl.uniform3fv(place, value);
    }
  }
}

export class Renderer {
  private readonly quads: Program;
  private readonly backdrop: Program;
  private readonly present: Program;
  private readonly layout: WebGLVertexArrayObject;
  private readonly vertices: WebGLBuffer;
  private readonly buffer: WebGLFramebuffer;
  private indexedQuads = 0;
  /** Those that the latest picture has not used are deleted. */
  private textures = new Map<unknown, WebGLTexture>();
  private used = new Map<unknown, WebGLTexture>();
  private painter?: { key: string; painter: Painter };

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.quads = new Program(gl, kQuadVertex, kQuadFragment);
    this.backdrop = new Program(gl, kScreenVertex, kBackdropFragment);
    this.present = new Program(gl, kScreenVertex, kPresentFragment);
    this.buffer = gl.createFramebuffer();
    gl.bindVertexArray((this.layout = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.vertices = gl.createBuffer()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, kVertexBytes, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, kVertexBytes, 12);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, kVertexBytes, 20);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.disable(gl.DITHER);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  }

  /** Throws if a kind's own program does not link. */
  draw(drawable: Drawable | undefined, pane: Pane, backdrop: Backdrop, isShown: (emitter: string) => boolean): void {
    const gl = this.gl;
    const hasProgram = drawable !== undefined && drawable.facts.program !== null;
    const counts = backdrop.overdraw && !hasProgram;
    const linear = !counts && drawable?.facts.materials[0]?.linear === true;
    const format = linear ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    const target = this.bound(`${pane.width} ${pane.height} ${format}`, () =>
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, pane.width, pane.height));
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.buffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    gl.viewport(0, 0, pane.width, pane.height);
    if (counts) gl.clear(gl.COLOR_BUFFER_BIT);
    else this.drawBackdrop(pane, backdrop, linear);
    if (hasProgram) this.paint(drawable, pane);
    else if (drawable) this.drawQuads(drawable, pane, counts, isShown);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, target);
    this.present.use({ counts, linear, ...(counts && { heat: kHeatColors.flatMap(rgbOf) }) });
    this.fillPane();
    for (const [key, texture] of this.textures) if (!this.used.has(key)) gl.deleteTexture(texture);
    [this.textures, this.used] = [this.used, new Map<unknown, WebGLTexture>()];
  }

  private fillPane(): void {
    this.gl.disable(this.gl.BLEND);
    this.gl.bindVertexArray(null);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  /** Binds the texture of this key. `fill` is called for a new one. */
  private bound(key: unknown, fill: () => void): WebGLTexture {
    const gl = this.gl;
    const known = this.used.get(key) ?? this.textures.get(key);
    const texture = known ?? gl.createTexture();
    this.used.set(key, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) return texture;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    fill();
    return texture;
  }

  /** A linear texture is premultiplied later, by the shader, since that must follow its conversion. */
  private boundMaterial({ texture, premultiply, linear }: Material, image: ImageData): WebGLTexture {
    const gl = this.gl;
    return this.bound(`${texture} ${premultiply} ${linear}`, () => {
      const { width, height, data } = premultiply && !linear ? premultiplied(image) : image;
      const format = linear ? gl.SRGB8_ALPHA8 : gl.RGBA8;
      gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    });
  }

  private drawBackdrop({ width, height, camera }: Pane, backdrop: Backdrop, linear: boolean): void {
    const gl = this.gl;
    const { background, grid, screenshot } = backdrop;
    if (screenshot) {
      this.bound(screenshot.image, () =>
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, screenshot.image));
    }
    this.backdrop.use({
      color: rgbOf(background),
      square: background === "checked" ? 16 * devicePixelRatio : 0,
      origin: [width / 2 - camera.center[0] * camera.zoom, height / 2 - camera.center[1] * camera.zoom],
      grid: grid * camera.zoom,
      imageSize: (screenshot?.size ?? [0, 0]).map((side) => side * camera.zoom),
      linear,
    });
    this.fillPane();
  }

  private drawQuads(drawable: Drawable, pane: Pane, counts: boolean, isShown: (emitter: string) => boolean): void {
    const gl = this.gl;
    const { shot, facts, images } = drawable;
    const { right, up, center, zoom }: Camera = pane.camera;
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, shot.vertices, gl.STREAM_DRAW);
    this.indexQuads(shot.vertices.length / kVertexBytes / 4);
    gl.enable(gl.BLEND);
    this.quads.use({ right, up, center, scale: [(2 * zoom) / pane.width, (2 * zoom) / pane.height], counts });
    let first = 0;
    for (const { material: index, emitter, quads } of shot.batches) {
      const material = facts.materials[index];
      this.boundMaterial(material, images[index]);
      this.quads.use({ premultiplies: material.premultiply && material.linear });
      gl.blendFunc(...(counts ? ([gl.ONE, gl.ONE] as Vec2) : material.blend));
      // What has no emitter is a scene's own picture, and no particles.
      const shows = isShown(emitter) && (emitter !== "" || !counts);
      if (quads > 0 && shows) gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 24 * first);
      first += quads;
    }
  }

  private indexQuads(count: number): void {
    if (count <= this.indexedQuads) return;
    this.indexedQuads = 2 * count;
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint32Array(6 * this.indexedQuads).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, indices, this.gl.STATIC_DRAW);
  }

  private paint({ shot, facts, images }: Drawable, pane: Pane): void {
    const textures = facts.materials.map((material, index) => this.boundMaterial(material, images[index]));
    // A slider changes the facts' key, but seldom the program.
    const key = JSON.stringify([facts.program, facts.materials]);
    if (this.painter?.key !== key) {
      this.painter?.painter.dispose();
      this.painter = undefined;
      this.painter = { key, painter: shaderPainter(this.gl, facts, textures) };
    }
    this.painter.painter.draw(shot, pane);
  }
}
