// The calls of lib/editor/session.cpp. Addresses are relative, so each carries the secret in the page's own.
import { signal } from "@preact/signals";

import { kVertexBytes } from "./protocol";
import type { Edit, Finding, Gesture, Panel, Picture, Shot, StageFacts, Survey, Take, Vec2, Vec3 } from "./protocol";

export interface Listed {
  id: string;
  part: string;
  kind: string;
  target: string;
  unsaved: boolean;
}

export interface Project {
  name: string;
  /** Where the library lies, from the root. */
  folder: string;
  first: string;
  targets: string[];
  profiles: { name: string; screen: Vec2 }[];
  profile: string;
  presets: { name: string; summary: string }[];
  assets: Listed[];
}

export interface Card {
  /** A PNG in base64, or empty. */
  picture: string;
  findings: Finding[];
  particles?: number;
  screens?: number;
}

export interface StoredDraft {
  seen: string;
  base: string;
  steps: Edit[][];
  stamp?: string;
}

export interface Sidecar {
  view?: unknown;
  notes?: unknown;
}

export interface Outcome {
  written: string[];
  findings: Finding[];
  failed?: boolean;
}

export interface Opening {
  version: string;
  draft?: StoredDraft | null;
  sidecar?: Sidecar;
  faults: string[];
}

export interface Export {
  id: string;
  folder: string;
  target: string;
  embed: boolean;
  replace: boolean;
  write: boolean;
}

type Id = { id: string };

interface Calls {
  library: [object, Project];
  card: [Id & { profile?: string }, Card];
  open: [Id, Opening];
  /** The version is empty for a file that has gone. */
  poll: [Id, { version: string; epoch: number; hasBaseline: boolean }];
  inspect: [Take, { version: string; panel: Panel }];
  lint: [Take, Finding[]];
  survey: [Take, Survey];
  fix: [{ take: Take; rule: string; key: string }, Edit[] | string];
  pictures: [Take, Picture[]];
  save: [{ take: Take; seen: string }, { saved: boolean; version: string }];
  keep: [Take, string];
  draft: [Id & Partial<StoredDraft> & { writer: string }, string];
  sidecar: [Id & Sidecar, null];
  create: [{ path: string; preset?: string; copy?: Take }, Outcome];
  record: [Id, Outcome];
  export: [Export, Outcome];
  animate: [{ take: Take; path: string; size: number; background: string }, Outcome];
  place: [Id & { name: string; data?: string }, { name: string }];
}

/** Whether the latest call went unanswered. */
export const stopped = signal(false);

/** The tool has answered, and says no. */
export class Refusal extends Error {}

async function post(name: string, message: object, keepalive = false): Promise<unknown> {
  const body = JSON.stringify(message);
  const response = await fetch(`api/${name}`, { method: "POST", body, keepalive }).catch(() => undefined);
  // Another run of the tool may have taken the port, with another secret.
  stopped.value = response === undefined || response.status === 403 || response.status === 404;
  if (response === undefined || stopped.peek()) throw new Error("fxgate has stopped");
  if (response.status === 413) throw new Refusal("that is too large");
  if (response.headers.get("Content-Type") === "application/octet-stream") return response.arrayBuffer();
  const answer = (await response.json()) as { error?: string } | null;
  if (answer?.error !== undefined) throw new Refusal(answer.error);
  return answer;
}

/** With `outlivesPage`, a small message is sent even while the page closes. */
export function call<Name extends keyof Calls>(name: Name, message: Calls[Name][0], outlivesPage = false) {
  return post(name, message, outlivesPage) as Promise<Calls[Name][1]>;
}

export interface Cue {
  frame: number;
  gestures: Gesture[];
  path?: { points: Vec3[]; seconds: number };
  right: Vec3;
  up: Vec3;
}

export type Fetched = Shot & { facts?: StageFacts };

/** The cue's frame, and up to `ahead` more. The first has the facts too, unless their key is `known`. */
export async function fetchShots(take: Take, cue: Cue, ahead: number, known = ""): Promise<Fetched[]> {
  const bytes = (await post("frame", { take, ahead, known, ...cue })) as ArrayBuffer;
  const shots: Fetched[] = [];
  let at = 0;
  const next = (length: number) => new Uint8Array(bytes, (at += length) - length, length);
  while (at < bytes.byteLength) {
    const [length] = new Uint32Array(next(4).slice().buffer);
    const header = JSON.parse(new TextDecoder().decode(next(length))) as Fetched;
    shots.push({ ...header, vertices: next(4 * kVertexBytes * header.batches.reduce((sum, b) => sum + b.quads, 0)) });
  }
  return shots;
}

export async function fetchPixels(take: Take, material: number): Promise<Uint8ClampedArray<ArrayBuffer>> {
  return new Uint8ClampedArray((await post("pixels", { take, material })) as ArrayBuffer);
}

export function pictureAddress(name: string): string {
  return `api/${encodeURIComponent(name)}`;
}

export function wordsOf(error: unknown): string {
  const words = error instanceof Error ? error.message : String(error);
  return words.replace(/^[a-z]+ (?<!fxgate )/, (word) => word[0].toUpperCase() + word.slice(1));
}

/**
 * Makes `work` run one at a time, with `pause` milliseconds between runs. Calls that come meanwhile lead to one more
 * run, and the promise waits for that one too.
 */
export function coalesced(work: () => Promise<unknown>, pause = 0): () => Promise<void> {
  let running: Promise<void> | undefined;
  let wanted = false;
  let restsUntil = 0;
  const run = async () => {
    try {
      while (wanted) {
        const wait = restsUntil - performance.now();
        if (wait > 0) await new Promise((resume) => setTimeout(resume, wait));
        wanted = false;
        await work();
        restsUntil = performance.now() + pause;
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    wanted = true;
    // Not at once, so that a caller's effect does not come to depend on what `work` reads.
    return (running ??= Promise.resolve().then(run));
  };
}
