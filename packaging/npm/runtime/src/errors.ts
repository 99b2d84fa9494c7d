// The one exception, and the checks of what WebAssembly would silently coerce.

/** `released` is for a call on something that has been released. The others are those of `fxgate_code`. */
export type ErrorCode =
  "bad-effect" | "bad-snapshot" | "bad-scene" | "bad-argument" | "no-memory" | "released" | "failed";

export class FxgateError extends Error {
  override readonly name = "FxgateError";

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }
}

/** @internal */
export function refuse(message: string): never {
  throw new FxgateError("bad-argument", message);
}

/** @internal */
export function uint32(value: number, name: string): number {
  return value >>> 0 === value ? value : refuse(`${name} is ${value}, but must be a whole number from 0 to 4294967295`);
}

/** @internal */
export function int32(value: number, name: string): number {
  return (value | 0) === value ? value : refuse(`${name} is ${value}, but must be a whole number of 32 bits`);
}
