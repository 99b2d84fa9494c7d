import { type Ptr, fxgate_info, fxgate_texture } from "./abi.js";
import { Handle } from "./handle.js";
import type { Heap } from "./heap.js";

/** An image that an emitter asks for. */
export interface Texture {
  /** An atlas key, or with `isFile` a path relative to the effect's folder. Empty for no texture. */
  name: string;
  isFile: boolean;
  /** Whether the image's colour must be multiplied by its alpha on loading. */
  premultiply: boolean;
  /** Whose it is: the name of the effect's file, or in a scene its path. */
  effect: string;
}

export interface Info {
  name: string;
  /** The most particles that can live at once. */
  capacity: number;
  /** The ids, in the file's order. */
  emitters: string[];
  /** Each image once. Emitters without one add none. */
  textures: Texture[];
}

/** @internal */
export function noTexture(): Texture {
  return { name: "", isFile: false, premultiply: false, effect: "" };
}

/** @internal */
export function readTexture(heap: Heap, at: Ptr, texture = noTexture()): Texture {
  texture.name = heap.name(at + fxgate_texture.name);
  texture.isFile = heap.flag(at + fxgate_texture.is_file);
  texture.premultiply = heap.flag(at + fxgate_texture.premultiply);
  texture.effect = heap.name(at + fxgate_texture.effect);
  return texture;
}

/** An effect file, parsed. It never changes, and releasing it does not affect what plays it. */
export class Definition extends Handle {
  /** @internal */
  constructor(heap: Heap, address: Ptr) {
    super(heap, address, "definition");
  }

  describe(): Info {
    const { heap } = this;
    const at = heap.c.fxgate_describe(this.enter());
    const field = (offset: number) => heap.u32(at + offset);
    return {
      name: heap.name(at + fxgate_info.name),
      capacity: field(fxgate_info.capacity),
      emitters: heap.list(field(fxgate_info.emitters), field(fxgate_info.emitter_count), 4, (_, id) => heap.name(id)),
      textures:
        heap.list(field(fxgate_info.textures), field(fxgate_info.texture_count), fxgate_texture.sizeof, readTexture),
    };
  }

  /** A copy with one value changed, as by `fxgate set`: the key "sparks.size.start" and the value "12". */
  derive(key: string, value: string): Definition {
    const { heap } = this;
    const copy = heap.c.fxgate_derive(this.enter(), heap.passText(`${key}`), heap.passText(`${value}`), heap.error);
    return new Definition(heap, heap.check(copy));
  }

  /** @internal */
  protected free(address: Ptr): void {
    this.heap.c.fxgate_definition_release(address);
  }
}
