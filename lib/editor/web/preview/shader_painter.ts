// Draws a shader's stage. lib/kinds/shader/stage.cpp writes what it is drawn from, and play/painter.cpp makes the
// same calls for `fxgate render`.
import type { Painter, Pane, StageFacts, Vec2, Vec3 } from "../protocol";

type Four<T> = [T, T, T, T];
type Uniforms = Record<string, number[]>;

/** By OpenGL's constants. */
interface State {
  blend: boolean;
  factors: Four<number>;
  equations: Vec2;
  colorMask: Four<boolean>;
  depthTest: boolean;
  depthWrite: boolean;
  depthFunction: number;
  culls: boolean;
  culledFace: number;
  frontFace: number;
}

interface Pass {
  vertex: string;
  fragment: string;
  state: State;
  /** One that is not 2D has no material. */
  samplers: { name: string; repeats: boolean; material?: number }[];
}

/** `StageFacts.program`. A shot's `uniforms` has a `Uniforms` for each pass. */
interface Program {
  /** What the GLSL may have before a uniform's name. */
  guardPrefix: string;
  /** In the shader's world, when the camera looks at the stage's origin. */
  cameraPosition: Vec3;
  vertices: number;
  /** Slot by slot. Without `perVertex`, all vertices have `constant`. */
  attributes: { name: string; perVertex: number[]; constant: Four<number> }[];
  passes: Pass[];
}

/**
 * WebGL 2 has the extensions of GLSL ES 1.00, such as derivatives, only as parts of ES 3.00. So a pass of Creator 2
 * that names one is respelt. Each token has a line to itself.
 */
function withoutOldExtensions(pass: Pass, guardPrefix: string): Pass {
  if (!pass.vertex.startsWith("#version 100") || !/^#extension/m.test(pass.vertex + pass.fragment)) return pass;
  const output = `${guardPrefix}FragColor`;
  const respelt = (text: string, heading: string, varying: string) => text
    .replace(/^(#.*\n)+/, `#version 300 es\n${heading}`)
    .replace(/^texture$/gm, `${guardPrefix}texture`)
    .replace(/^texture(?:2D|Cube)(\w*?)(?:EXT)?$/gm, "texture$1")
    .replace(/^attribute$/gm, "in")
    .replace(/^varying$/gm, varying)
    .replace(/^gl_FragColor$/gm, output)
    .replace(/^gl_FragDepthEXT$/gm, "gl_FragDepth");
  const fragment = respelt(pass.fragment, `out highp vec4 ${output};\n`, "in");
  return { ...pass, vertex: respelt(pass.vertex, "", "out"), fragment };
}

function link(gl: WebGL2RenderingContext, pass: Pass, attributes: Program["attributes"]): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type) => {
    const shader = gl.createShader(type);
    if (!shader) throw new Error("the browser has lost its WebGL context");
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? pass.vertex : pass.fragment);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  attributes.forEach(({ name }, slot) => gl.bindAttribLocation(program, slot, name));
  gl.linkProgram(program);
  const linked = gl.getProgramParameter(program, gl.LINK_STATUS) as boolean;
  const logs = linked ? [] : [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
  for (const shader of shaders) gl.deleteShader(shader);
  if (linked) return program;
  gl.deleteProgram(program);
  throw new Error(`the browser refuses the shader: ${logs.join("\n").replaceAll("\0", "").trim()}`);
}

/** Sets those of the values that the program has, each by its declared type. */
function uniformSetter(gl: WebGL2RenderingContext, program: WebGLProgram, guardPrefix: string) {
  type Setter = (location: WebGLUniformLocation | null, numbers: number[]) => void;
  const byType = new Map<number, Setter>([
    [gl.FLOAT, (at, numbers) => gl.uniform1fv(at, numbers)],
    [gl.FLOAT_MAT4, (at, numbers) => gl.uniformMatrix4fv(at, false, numbers)],
  ]);
  for (const size of [2, 3, 4] as const) {
    byType.set(gl[`FLOAT_VEC${size}`], (at, numbers) => gl[`uniform${size}fv`](at, numbers));
    for (const type of [gl[`INT_VEC${size}`], gl[`BOOL_VEC${size}`]])
      byType.set(type, (at, numbers) => gl[`uniform${size}iv`](at, numbers));
  }
  const samplers = [gl.SAMPLER_2D, gl.SAMPLER_3D, gl.SAMPLER_CUBE, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_SHADOW];
  for (const type of [gl.INT, gl.BOOL, ...samplers]) byType.set(type, (at, numbers) => gl.uniform1iv(at, numbers));

  const active = new Map<string, (numbers: number[]) => void>();
  for (let i = 0; i < (gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number); ++i) {
    const info = gl.getActiveUniform(program, i);
    if (!info) continue;
    const location = gl.getUniformLocation(program, info.name);
    active.set(info.name.replace(/\[0\]$/, ""), (numbers) => byType.get(info.type)?.(location, numbers));
  }
  return (values: Uniforms) => {
    for (const [name, numbers] of Object.entries(values))
      (active.get(name) ?? active.get(guardPrefix + name))?.(numbers);
  };
}

/** What the engine would supply of the pane's camera, which is orthographic and looks from the front. */
function cameraUniforms({ width, height, camera }: Pane, origin: Vec3): Uniforms {
  const [x, y, distance] = [origin[0] + camera.center[0], origin[1] + camera.center[1], origin[2]];
  const size = [width, height, 1 / width, 1 / height];
  const uniforms: Uniforms = { cc_screenSize: size, cc_nativeSize: size, cc_cameraPos: [x, y, distance, 1] };
  const columns = ([a, b, c]: Vec3, shift: Vec3) => [a, 0, 0, 0, 0, b, 0, 0, 0, 0, c, 0, ...shift, 1];
  const addWithInverse = (name: string, [a, b, c]: Vec3, shift: Vec3) => {
    uniforms[name] = columns([a, b, c], shift);
    uniforms[`${name}Inv`] = columns([1 / a, 1 / b, 1 / c], [-shift[0] / a, -shift[1] / b, -shift[2] / c]);
  };
  const scale: Vec3 = [(2 * camera.zoom) / width, (2 * camera.zoom) / height, -1 / distance];
  addWithInverse("cc_matView", [1, 1, 1], [-x, -y, -distance]);
  addWithInverse("cc_matProj", scale, [0, 0, -1]);
  addWithInverse("cc_matViewProj", scale, [-x * scale[0], -y * scale[1], 0]);
  return uniforms;
}

function setState(gl: WebGL2RenderingContext, state: State) {
  const toggle = (feature: number, on: boolean) => (on ? gl.enable(feature) : gl.disable(feature));
  toggle(gl.BLEND, state.blend);
  gl.blendFuncSeparate(...state.factors);
  gl.blendEquationSeparate(...state.equations);
  gl.colorMask(...state.colorMask);
  toggle(gl.DEPTH_TEST, state.depthTest);
  gl.depthMask(state.depthWrite);
  gl.depthFunc(state.depthFunction);
  toggle(gl.CULL_FACE, state.culls);
  gl.cullFace(state.culledFace);
  gl.frontFace(state.frontFace);
}

function currentState(gl: WebGL2RenderingContext): State {
  const number = (name: number) => gl.getParameter(name) as number;
  return {
    blend: gl.isEnabled(gl.BLEND),
    factors: [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA].map(number) as Four<number>,
    equations: [number(gl.BLEND_EQUATION_RGB), number(gl.BLEND_EQUATION_ALPHA)],
    colorMask: gl.getParameter(gl.COLOR_WRITEMASK) as Four<boolean>,
    depthTest: gl.isEnabled(gl.DEPTH_TEST),
    depthWrite: gl.getParameter(gl.DEPTH_WRITEMASK) as boolean,
    depthFunction: number(gl.DEPTH_FUNC),
    culls: gl.isEnabled(gl.CULL_FACE),
    culledFace: number(gl.CULL_FACE_MODE),
    frontFace: number(gl.FRONT_FACE),
  };
}

/**
 * `textures` has the stage's materials, with straight alpha. It draws into a framebuffer object of the pane's size.
 * Throws if the browser cannot link a pass.
 */
export function shaderPainter(gl: WebGL2RenderingContext, facts: StageFacts, textures: WebGLTexture[]): Painter {
  const { guardPrefix, cameraPosition, vertices, attributes, passes } = facts.program as unknown as Program;
  const programs: WebGLProgram[] = [];
  try {
    for (const pass of passes) programs.push(link(gl, withoutOldExtensions(pass, guardPrefix), attributes));
  } catch (error) {
    for (const program of programs) gl.deleteProgram(program);
    throw error;
  }
  const setters = programs.map((program) => uniformSetter(gl, program, guardPrefix));

  const mesh = gl.createVertexArray();
  gl.bindVertexArray(mesh);
  const buffers = attributes.flatMap(({ perVertex }, slot) => {
    if (perVertex.length === 0) return [];
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(perVertex), gl.STATIC_DRAW);
    gl.vertexAttribPointer(slot, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(slot);
    return [buffer];
  });
  gl.bindVertexArray(null);

  // The textures are the page's, and two samplers may wrap one of them differently.
  const [clamping, repeating] = [gl.CLAMP_TO_EDGE, gl.REPEAT].map((wrap) => {
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrap);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrap);
    return sampler;
  });

  // Passes may test against one another's depth, and the page's framebuffer has none.
  const depth = gl.createRenderbuffer();
  let depthSize = "";
  const attachDepth = (buffer: WebGLRenderbuffer | null) =>
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, buffer);

  return {
    draw(shot, pane) {
      const before = currentState(gl);
      const ofCamera = cameraUniforms(pane, cameraPosition);
      gl.bindVertexArray(mesh);
      attributes.forEach(({ constant }, slot) => gl.vertexAttrib4fv(slot, constant));
      gl.blendColor(1, 1, 1, 1);
      gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
      if (depthSize !== String([pane.width, pane.height]))
        gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, pane.width, pane.height);
      depthSize = String([pane.width, pane.height]);
      attachDepth(depth);
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      passes.forEach((pass, index) => {
        gl.useProgram(programs[index]);
        setState(gl, pass.state);
        pass.samplers.forEach(({ name, repeats, material }, unit) => {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, material === undefined ? null : textures[material]);
          gl.bindSampler(unit, repeats ? repeating : clamping);
          setters[index]({ [name]: [unit] });
        });
        setters[index]({ ...ofCamera, ...(shot.uniforms as Uniforms[])[index] });
        gl.drawArrays(gl.TRIANGLES, 0, vertices);
        pass.samplers.forEach((_, unit) => gl.bindSampler(unit, null));
      });
      attachDepth(null);
      gl.activeTexture(gl.TEXTURE0);
      gl.bindVertexArray(null);
      setState(gl, before);
    },
    dispose() {
      for (const program of programs) gl.deleteProgram(program);
      for (const buffer of buffers) gl.deleteBuffer(buffer);
      gl.deleteVertexArray(mesh);
      gl.deleteRenderbuffer(depth);
      gl.deleteSampler(clamping);
      gl.deleteSampler(repeating);
    },
  };
}
