// What the page and the tool say to each other. lib/gate/live.h explains the members that come from there.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
/** x' = a x + c y, y' = b x + d y. */
export type Axes = [a: number, b: number, c: number, d: number];

/** `value` is JSON, except that the text of a legacy file's key stands bare. */
export interface Edit {
  verb: "set" | "remove" | "insert" | "move";
  name: string;
  value: string;
}

export type ControlType =
  | "number" | "integer" | "flag" | "choice" | "text" | "vector" | "rate" | "random" | "overLife"
  | "color" | "colorOverLife" | "curve" | "blend" | "texture" | "list";

/**
 * The first three spell a random value, and the next three a quantity over life. The rest belong to curves; "mix" is
 * all that version 3 has given those.
 */
export type Form = "constant" | "range" | "spread" | "fixed" | "line" | "curve" | "bezier" | "scale" | "mix";

export interface Control {
  type: ControlType;
  name: string;
  key: string;
  label: string;
  group: string;
  unit: string;
  help: string;
  slider: Vec2;
  min?: number;
  max?: number;
  value: Json;
  fallback: Json;
  removable: boolean;
  first: Json;
  isExtra: boolean;
  choices: { label: string; value: Json; edits: Edit[] }[];
  choiceEdits: Edit[];
  parts: string[];
  forms: Form[];
  keys: Json;
  clears: string[];
  entry: Control[];
  places: string[];
  locked: string;
  isTrial: boolean;
}

export interface EmitterControls {
  id: string;
  parent: string;
  controls: Control[];
  whole: Json;
  shapeAxes: Axes;
  launchAxes: Axes;
  facesAway: boolean;
  newTrail: Json;
  newChild: Json;
}

export interface Panel {
  format: string;
  controls: Control[];
  emitters: EmitterControls[];
  newEmitter: Json;
}

export type Severity = "error" | "warning" | "note";

export interface Finding {
  rule: string;
  severity: Severity;
  path: string;
  key: string;
  message: string;
  help: string;
  line: number;
  excerpt: string;
  /** What its fix does to the look; absent without one. */
  fix?: "keeps" | "changes";
}

export interface Meter {
  name: string;
  value: number;
  limit?: number;
  unit: string;
  words: string;
}

export interface Camera {
  right: Vec3;
  up: Vec3;
  center: Vec2;
  /** CSS pixels to a unit. */
  zoom: number;
}

export interface Survey {
  series: { name: string; values: number[] }[];
  meters: Meter[];
  suggestions: { emitter: string; label: string; edits: Edit[] }[];
  camera: Camera;
}

export interface Material {
  /** For the call `pixels`. Equal keys have equal pixels. */
  texture: string;
  width: number;
  height: number;
  /** Two GL factors. */
  blend: Vec2;
  /** Whether the page is to multiply the texture's colour by its alpha. */
  premultiply: boolean;
  linear: boolean;
}

export interface StageFacts {
  /** Changes whenever the rest may have. */
  key: string;
  fps: number;
  frames: number;
  endless: boolean;
  poke: string;
  pokesAtPlace: boolean;
  movable: boolean;
  materials: Material[];
  program: Json;
}

export interface Gesture {
  frame: number;
  kind: "move" | "poke";
  place: Vec3;
}

/** A vertex is x, y, z, u and v as floats, and four bytes of colour. */
export const kVertexBytes = 24;

export interface Shot {
  batches: { material: number; emitter: string; quads: number }[];
  meters: Meter[];
  uniforms: Json;
  /** Four for each quad: bottom left, bottom right, top left, top right. */
  vertices: Uint8Array;
}

/** What one pane shows, in device pixels. Its viewport is set, and its background drawn. */
export interface Pane {
  width: number;
  height: number;
  /** With `zoom` in device pixels. */
  camera: Camera;
}

/** Draws the shots of a stage that has a `program`. */
export interface Painter {
  draw(shot: Shot, pane: Pane): void;
  dispose(): void;
}

/** One version of an asset, and how it is played. */
export interface Take {
  id: string;
  /** A version of the file that the tool has handed out, and the edits on top of it, step by step. */
  base: string;
  steps: Edit[][];
  /** Its baseline, in place of all that. */
  baseline?: boolean;
  target?: string;
  profile?: string;
  seed?: number;
  grouped?: boolean;
  /** By the controls' names, each as JSON. */
  trials?: Record<string, string>;
}

/** An image that an emitter could use. */
export interface Picture {
  /** As the effect would name it. */
  name: string;
  /** For an `img`. */
  address: string;
  /** One of ours, which choosing it copies beside the effect. */
  stock: boolean;
}
