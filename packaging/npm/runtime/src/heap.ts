// One instance of the module: its imports, its memory, and the passing of arguments and results.
import { type Exports, type Ptr, constants, fxgate_error } from "./abi.js";
import { type ErrorCode, FxgateError, refuse } from "./errors.js";
import type { FileContent } from "./handle.js";

const CODES = new Map<number, ErrorCode>([
  [constants.FXGATE_BAD_EFFECT, "bad-effect"],
  [constants.FXGATE_BAD_SNAPSHOT, "bad-snapshot"],
  [constants.FXGATE_BAD_ARGUMENT, "bad-argument"],
  [constants.FXGATE_NO_MEMORY, "no-memory"],
  [constants.FXGATE_BAD_SCENE, "bad-scene"],
]);
const SCRATCH_BYTES = 16384;
const MOST_NAMES = 4096;

export function bytesOf(content: FileContent): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  // Not instanceof: test runners and frames have an ArrayBuffer of their own.
  if (Object.prototype.toString.call(content) === "[object ArrayBuffer]") return new Uint8Array(content);
  return refuse("a file must be a string, a Uint8Array or an ArrayBuffer");
}

export class Heap {
  c!: Exports;
  /** Replaced whenever the memory grows. */
  bytes!: Uint8Array<ArrayBuffer>;
  error: Ptr = 0;
  owner: Ptr = 0;
  /** Set while a draw is under way. */
  onTexture: ((texture: Ptr) => void) | undefined;

  #data!: DataView;
  #scratch: Ptr = 0;
  #scratchUsed = 0;
  readonly #largeTemporaries: Ptr[] = [];
  #written = new Uint8Array();
  readonly #names = new Map<number, { bytes: Uint8Array; text: string }>();
  readonly #decoder = new TextDecoder();

  static async of(module: WebAssembly.Module): Promise<Heap> {
    const heap = new Heap();
    const instance = await WebAssembly.instantiate(module, heap.#imports());
    heap.c = instance.exports as unknown as Exports;
    heap.#look();
    heap.c._initialize();
    heap.error = heap.allocate(fxgate_error.sizeof);
    heap.#scratch = heap.allocate(SCRATCH_BYTES);
    heap.owner = heap.allocated(heap.c.fxgate_owner_create(0));
    return heap;
  }

  #imports(): WebAssembly.Imports {
    return {
      env: { emscripten_notify_memory_growth: () => this.#look() },
      host: {
        write: (_: Ptr, at: Ptr, size: number) => { this.#written = this.bytes.slice(at, at + size); },
        findTexture: (_: Ptr, texture: Ptr) => this.onTexture?.(texture),
      },
    };
  }

  #look(): void {
    this.bytes = new Uint8Array(this.c.memory.buffer);
    this.#data = new DataView(this.c.memory.buffer);
  }

  /** Starts a call from the host, and ends the life of the last one's temporaries. */
  enter(): void {
    if (this.onTexture) refuse("findTexture may not call the runtime");
    this.#scratchUsed = 0;
    while (this.#largeTemporaries.length > 0) this.c.free(this.#largeTemporaries.pop()!);
  }

  /** Passes on the result of a function that was given `error`, or throws what it has put there. */
  check(result: number): number {
    if (result !== 0) return result;
    const code = CODES.get(this.u32(this.error + fxgate_error.code)) ?? "failed";
    throw new FxgateError(code, this.#textAt(this.error + fxgate_error.message));
  }

  /** The same for a function that was given `bridgeWrite`. */
  written(result: number): Uint8Array<ArrayBuffer> {
    this.check(result);
    const bytes = this.#written;
    this.#written = new Uint8Array();
    return bytes;
  }

  writtenText(result: number): string {
    return this.#decoder.decode(this.written(result));
  }

  allocated(block: Ptr): Ptr {
    if (block === 0) throw new FxgateError("no-memory", "there is not enough memory");
    return block;
  }

  /** Zeros, for the caller to free. */
  allocate(size: number): Ptr {
    return this.allocated(size < 2 ** 31 ? this.c.calloc(1, Math.max(size, 1)) : 0);
  }

  /** Zeros, which last until the next `enter`. */
  temporary(size: number): Ptr {
    if (this.#scratchUsed + size > SCRATCH_BYTES) {
      const block = this.allocate(size);
      this.#largeTemporaries.push(block);
      return block;
    }
    const at = this.#scratch + this.#scratchUsed;
    this.#scratchUsed += (size + 7) & ~7;
    this.bytes.fill(0, at, at + size);
    return at;
  }

  /** A temporary copy, with a zero after it. */
  pass(bytes: Uint8Array): Ptr {
    // Growth would empty a view of this very memory.
    const source = bytes.buffer === this.bytes.buffer ? bytes.slice() : bytes;
    const at = this.temporary(source.length + 1);
    this.bytes.set(source, at);
    return at;
  }

  /** A temporary C string, or null. ASCII leaves no garbage. */
  passText(text: string | undefined): Ptr {
    if (text === undefined) return 0;
    if (typeof text !== "string" || text.includes("\0")) refuse("a name must be a string without a NUL");
    const at = this.temporary(text.length + 1);
    for (let i = 0; i < text.length; ++i) {
      if (text.charCodeAt(i) > 127) return this.pass(bytesOf(text));
      this.bytes[at + i] = text.charCodeAt(i);
    }
    return at;
  }

  #textAt(at: Ptr): string {
    return this.#decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  /** The C string that `field` points to. The same names come in every frame, so each is decoded once. */
  name(field: Ptr): string {
    const { bytes } = this;
    const start = this.u32(field);
    if (start === 0) return "";
    let hash = 0;
    let end = start;
    for (; bytes[end] !== 0; ++end) hash = (Math.imul(hash, 31) + bytes[end]) & 0x3fffffff;
    const known = this.#names.get(hash);
    if (known?.bytes.length === end - start) {
      let same = 0;
      while (start + same < end && known.bytes[same] === bytes[start + same]) ++same;
      if (start + same === end) return known.text;
    }
    if (this.#names.size === MOST_NAMES) this.#names.clear();
    const text = this.#textAt(start);
    this.#names.set(hash, { bytes: bytes.slice(start, end), text });
    return text;
  }

  /** A new array of `count` structs. */
  list<T>(first: Ptr, count: number, size: number, read: (heap: Heap, at: Ptr) => T): T[] {
    return Array.from({ length: count }, (_, i) => read(this, first + i * size));
  }

  flag(at: Ptr): boolean { return this.bytes[at] !== 0; }
  u32(at: Ptr): number { return this.#data.getUint32(at, true); }
  i32(at: Ptr): number { return this.#data.getInt32(at, true); }
  f32(at: Ptr): number { return this.#data.getFloat32(at, true); }
  setFlag(at: Ptr, value: boolean | undefined): void { this.bytes[at] = value ? 1 : 0; }
  set32(at: Ptr, value: number): void { this.#data.setUint32(at, value, true); }
  setF32(at: Ptr, value: number): void { this.#data.setFloat32(at, value, true); }

  setFloats(at: Ptr, values: ArrayLike<number>, count: number, name: string): void {
    if (values.length !== count) refuse(`${name} must have ${count} numbers`);
    for (let i = 0; i < count; ++i) {
      this.setF32(at + 4 * i, values[i]);
      if (!Number.isFinite(this.f32(at + 4 * i))) refuse(`${name} must be finite, but has ${values[i]}`);
    }
  }
}

/** An array of structs that is read in every frame, into the same objects. */
export class ReusedList<T> {
  readonly items: T[] = [];
  readonly #made: T[] = [];

  constructor(
    private readonly size: number,
    private readonly make: () => T,
    private readonly fill: (heap: Heap, at: Ptr, item: T) => void,
  ) {}

  read(heap: Heap, first: Ptr, count: number): void {
    while (this.items.length > count) this.items.pop();
    for (let i = 0; i < count; ++i) {
      this.items[i] = this.#made[i] ??= this.make();
      this.fill(heap, first + i * this.size, this.items[i]);
    }
  }
}
