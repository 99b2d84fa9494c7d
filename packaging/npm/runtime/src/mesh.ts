// Where draws write, and how they find textures.
import {
  type Ptr, constants, fxgate_batch, fxgate_layout, fxgate_mesh, fxgate_texture, fxgate_vertex, fxgate_view,
} from "./abi.js";
import { type Texture, noTexture, readTexture } from "./definition.js";
import { refuse, uint32 } from "./errors.js";
import { Handle, type Vec3 } from "./handle.js";
import { type Heap, ReusedList } from "./heap.js";

/** A vertex. Offsets are bytes from its start, and bytes that no part covers are left alone. */
export interface Layout {
  stride: number;
  /** Three floats, or with `flat` two. */
  position: number;
  /** Two floats, from the texture's top left corner, or with `flipV` from its bottom left. */
  uv: number;
  color: number;
  /** Four bytes, or four floats from 0 to 1. The default is "rgba8". */
  colorFormat?: "rgba8" | "bgra8" | "float";
  flat?: boolean;
  flipV?: boolean;
}

/** Where the game keeps an image. */
export interface TextureSlot {
  /** A whole number of your choice. Images with one handle other than 0 share a batch. */
  handle: number;
  /** u, v, width and height of the image within your texture. */
  region?: readonly [number, number, number, number];
  /** The image's width over its height, for `keepAspect`. */
  aspect?: number;
}

export interface View {
  /** The camera's unit vectors. The defaults, +x, +y and -z, suit a 2D game. */
  right?: Vec3;
  up?: Vec3;
  forward?: Vec3;
  /** Called in each draw for each emitter with live particles. It may not call the runtime, or keep `texture`. */
  findTexture?: (texture: Readonly<Texture>) => TextureSlot | undefined;
}

/** Quads that one draw call can take. */
export interface Batch {
  firstQuad: number;
  quads: number;
  texture: Texture;
  /** What `findTexture` gave, or 0. */
  handle: number;
  /** WebGL's constants, as for `blendFunc`. */
  blendSource: number;
  blendDestination: number;
  softParticle: boolean;
  /** Whether the vertex colours are linear, not sRGB. */
  linearColor: boolean;
}

const DEFAULT_LAYOUT: Layout = {
  stride: fxgate_vertex.sizeof, position: fxgate_vertex.x, uv: fxgate_vertex.u, color: fxgate_vertex.r,
};
const COLOR_FORMATS = new Map([
  ["rgba8", constants.FXGATE_RGBA8], ["bgra8", constants.FXGATE_BGRA8], ["float", constants.FXGATE_RGBA_FLOAT],
]);
/** A mesh is one block: its `fxgate_mesh`, its `fxgate_layout`, and the vertices. */
const LAYOUT_AT = fxgate_mesh.sizeof;
const VERTICES_AT = LAYOUT_AT + fxgate_layout.sizeof;

/** The triangles of so many quads. A batch starts at index `6 * firstQuad`. */
export function quadIndices(quads: number): Uint32Array<ArrayBuffer> {
  const corners = [0, 1, 2, 2, 1, 3];
  return Uint32Array.from({ length: 6 * uint32(quads, "quads") }, (_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
}

function noBatch(): Batch {
  return {
    firstQuad: 0, quads: 0, texture: noTexture(), handle: 0, blendSource: 0, blendDestination: 0, softParticle: false,
    linearColor: false,
  };
}

function readBatch(heap: Heap, at: Ptr, batch: Batch): void {
  batch.firstQuad = heap.u32(at + fxgate_batch.first_quad);
  batch.quads = heap.u32(at + fxgate_batch.quads);
  readTexture(heap, at + fxgate_batch.texture, batch.texture);
  batch.handle = heap.u32(at + fxgate_batch.texture + fxgate_texture.handle);
  batch.blendSource = heap.i32(at + fxgate_batch.blend_source);
  batch.blendDestination = heap.i32(at + fxgate_batch.blend_destination);
  batch.softParticle = heap.flag(at + fxgate_batch.soft_particle);
  batch.linearColor = heap.flag(at + fxgate_batch.linear_color);
}

function passLayout(heap: Heap, layout: Layout): Ptr {
  const at = heap.temporary(fxgate_layout.sizeof);
  for (const part of ["stride", "position", "uv", "color"] as const)
    heap.set32(at + fxgate_layout[part], uint32(layout[part], part));
  const format = COLOR_FORMATS.get(layout.colorFormat ?? "rgba8");
  heap.set32(at + fxgate_layout.color_format, format ?? refuse(`there is no colorFormat "${layout.colorFormat}"`));
  heap.setFlag(at + fxgate_layout.flat, layout.flat);
  heap.setFlag(at + fxgate_layout.flip_v, layout.flipV);
  return at;
}

/**
 * Room for vertices in the runtime's memory, and the batches of the latest draw into it. A quad is four vertices:
 * bottom left, bottom right, top left, top right.
 */
export class Mesh extends Handle {
  /** The most quads. A draw leaves out the rest. */
  readonly capacity: number;
  readonly layout: Readonly<Layout>;

  private readonly size: number;
  private drawn = 0;
  private byteView = new Uint8Array();
  private floatView = new Float32Array();
  private readonly list = new ReusedList(fxgate_batch.sizeof, noBatch, readBatch);
  private readonly asked = noTexture();
  private view: View | undefined;
  private thrown: { error: unknown } | undefined;

  /** @internal */
  constructor(heap: Heap, capacity: number, layout: Layout | undefined) {
    const passed = layout ? passLayout(heap, layout) : 0;
    const size = 4 * uint32(capacity, "the capacity") * (layout ?? DEFAULT_LAYOUT).stride;
    const at = heap.allocate(VERTICES_AT + size);
    super(heap, at, "mesh");
    this.capacity = capacity;
    this.layout = Object.freeze({ ...(layout ?? DEFAULT_LAYOUT) });
    this.size = size;
    heap.set32(at + fxgate_mesh.vertices, at + VERTICES_AT);
    heap.set32(at + fxgate_mesh.most_quads, capacity);
    if (passed === 0) return;
    heap.bytes.copyWithin(at + LAYOUT_AT, passed, passed + fxgate_layout.sizeof);
    heap.set32(at + fxgate_mesh.layout, at + LAYOUT_AT);
  }

  /** How many the latest draw wrote. */
  get quads(): number {
    return this.drawn;
  }

  /** How much of `bytes` they fill. */
  get byteLength(): number {
    return 4 * this.drawn * this.layout.stride;
  }

  /** In drawing order. The next draw into this mesh overwrites the array and its objects. */
  get batches(): readonly Readonly<Batch>[] {
    return this.list.items;
  }

  /** All the room, not a copy. Ask for it after each draw: a view turns empty when the runtime's memory grows. */
  get bytes(): Uint8Array<ArrayBuffer> {
    this.renewViews();
    return this.byteView;
  }

  /** The same memory as floats. */
  get floats(): Float32Array<ArrayBuffer> {
    this.renewViews();
    return this.floatView;
  }

  private renewViews(): void {
    const at = this.addressIn(this.heap, "mesh") + VERTICES_AT;
    if (this.byteView.length === this.size) return;
    this.byteView = new Uint8Array(this.heap.bytes.buffer, at, this.size);
    this.floatView = new Float32Array(this.heap.bytes.buffer, at, this.size / 4);
  }

  /** An exception waits for the end of the draw, since it must not unwind through C++. */
  private readonly onTexture = (at: Ptr): void => {
    if (this.thrown) return;
    const { heap } = this;
    try {
      const slot = this.view?.findTexture?.(readTexture(heap, at, this.asked));
      if (!slot) return;
      heap.set32(at + fxgate_texture.handle, uint32(slot.handle, "a texture's handle"));
      if (slot.region) heap.setFloats(at + fxgate_texture.region, slot.region, 4, "a texture's region");
      if (slot.aspect === undefined) return;
      heap.setF32(at + fxgate_texture.aspect, slot.aspect);
      const aspect = heap.f32(at + fxgate_texture.aspect);
      if (!(aspect > 0 && aspect < Infinity)) refuse(`a texture's aspect is ${slot.aspect}, but must be above 0`);
    } catch (error) {
      this.thrown = { error };
    }
  };

  /** @internal Draws a scene, or else `count` effects. */
  fill(heap: Heap, view: View | undefined, scene: Ptr, effects: Ptr, count: number): void {
    const at = this.addressIn(heap, "mesh");
    const passed = heap.temporary(fxgate_view.sizeof);
    if (view?.right) heap.setFloats(passed + fxgate_view.right, view.right, 3, "right");
    if (view?.up) heap.setFloats(passed + fxgate_view.up, view.up, 3, "up");
    if (view?.forward) heap.setFloats(passed + fxgate_view.forward, view.forward, 3, "forward");
    if (view?.findTexture) heap.set32(passed + fxgate_view.find_texture, heap.c.bridgeFindTexture());

    this.view = view;
    this.thrown = undefined;
    heap.onTexture = this.onTexture;
    let succeeded;
    try {
      succeeded = scene !== 0
        ? heap.c.fxgate_scene_draw(scene, passed, at, heap.error)
        : heap.c.fxgate_draw_all(heap.owner, effects, count, passed, at, heap.error);
    } finally {
      heap.onTexture = this.view = undefined;
    }
    this.takeResult(at, succeeded);
  }

  private takeResult(at: Ptr, succeeded: number): void {
    const { heap, thrown } = this;
    const isWhole = succeeded !== 0 && !thrown;
    this.drawn = isWhole ? heap.u32(at + fxgate_mesh.quads) : 0;
    this.list.read(heap, heap.u32(at + fxgate_mesh.batches), isWhole ? heap.u32(at + fxgate_mesh.batch_count) : 0);
    if (thrown) throw thrown.error;
    heap.check(succeeded);
  }

  /** @internal */
  protected free(address: Ptr): void {
    this.drawn = 0;
    this.list.read(this.heap, 0, 0);
    this.heap.c.free(address);
  }
}
