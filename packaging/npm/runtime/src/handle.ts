import type { Ptr } from "./abi.js";
import { FxgateError, refuse } from "./errors.js";
import type { Heap } from "./heap.js";

/** The text or the bytes of a file. They are not kept. */
export type FileContent = string | Uint8Array | ArrayBuffer;
export type Vec3 = readonly [number, number, number];

/** Holds memory of its runtime until `release`, after which every other use throws. */
export abstract class Handle {
  /** @internal */
  protected readonly heap: Heap;
  private address: number;
  private readonly noun: string;

  /** @internal */
  constructor(heap: Heap, address: Ptr, noun: string) {
    this.heap = heap;
    this.address = address;
    this.noun = noun;
  }

  get released(): boolean {
    return this.address === 0;
  }

  /** A second call does nothing. */
  release(): void {
    if (this.released) return;
    this.free(this.enter());
    this.address = 0;
  }

  /** @internal */
  protected abstract free(address: Ptr): void;

  /** @internal Starts a call on this. */
  protected enter(): Ptr {
    this.heap.enter();
    return this.addressIn(this.heap, this.noun);
  }

  /** @internal For passing this to a function that takes a `noun`. */
  addressIn(heap: Heap, noun: string): Ptr {
    if (noun !== this.noun) refuse(`this is no ${noun}`);
    if (this.released) throw new FxgateError("released", `the ${noun} has been released`);
    if (heap !== this.heap) refuse(`the ${noun} belongs to another runtime`);
    return this.address;
  }
}
