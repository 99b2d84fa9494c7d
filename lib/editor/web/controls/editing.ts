// How a control's new value becomes edits, and what is shown until the tool has answered.
import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Control, Edit, Finding, Json, Picture } from "../protocol";
import { useLatest } from "./gestures";
import { allows, isMembers, listOf, membersOf, same } from "./values";

export interface Editing {
  /**
   * One undo step; calls with the same `gesture` in a row merge into one step, the later replacing earlier sets of the
   * same name. Use a fresh token per drag. `control` is the name at which a refusal is to be shown.
   */
  apply(edits: Edit[], control: string, gesture?: symbol): void;
  /** For an isTrial control; undefined goes back to the file's value. */
  tryOut(name: string, value: Json | undefined, gesture?: symbol): void;
  fix(finding: Finding): void;
  pictures(): Promise<Picture[]>;
  /** Copies a dropped or stock image beside the effect; gives its name there. Rejects with an Error to show. */
  placePicture(source: File | Picture): Promise<string>;
  /** The emitter's texture as it is drawn, for an img; undefined if none. */
  textureOf(emitter: string): string | undefined;
  /** The last edit that the tool refused. */
  refusal: ReadonlySignal<{ control: string; message: string } | undefined>;
}

export type OnChange<Value = Json> = (value: Value, gesture?: symbol) => void;

/** The keys that the running gesture has set. It must set them again, even to the value that it started from. */
let touched: { gesture?: symbol; keys: Set<string> } = { keys: new Set() };

function setsOfKeys(keys: Json, before: Json | undefined, after: Json | undefined): Edit[] {
  if (Array.isArray(keys)) return keys.flatMap((key, i) => setsOfKeys(key, listOf(before)[i], listOf(after)[i]));
  if (typeof keys !== "string") {
    return Object.entries(membersOf(keys))
      .flatMap(([name, key]) => setsOfKeys(key, membersOf(before)[name], membersOf(after)[name]));
  }
  if (after === undefined || (same(before, after) && !touched.keys.has(keys))) return [];
  touched.keys.add(keys);
  return [{ verb: "set", name: keys, value: typeof after === "string" ? after : JSON.stringify(after) }];
}

/** Member by member where the form stays, so that a merge keeps another's change of the rest. */
function setsOfMembers(name: string, before: Json, after: Json): Edit[] {
  if (after === null) return [{ verb: "remove", name, value: "" }];
  if (!isMembers(before) || !isMembers(after) || !same(Object.keys(before).sort(), Object.keys(after).sort())) {
    return [{ verb: "set", name, value: JSON.stringify(after) }];
  }
  return Object.keys(after).filter((key) => !same(before[key], after[key]))
    .flatMap((key) => setsOfMembers(`${name}.${key}`, before[key], after[key]));
}

function editsAlong({ choices, choiceEdits }: Control, value: Json): Edit[] {
  const own = choices.find((choice) => same(choice.value, value))?.edits ?? [];
  return own.length > 0 ? own : choiceEdits;
}

/**
 * Gives a control a new value: a trial, a `set` of what has changed in its JSON, or with `keys` a `set` of each
 * key whose leaf changed; plus its `clears` and a choice's `edits`.
 */
export function change(editing: Editing, control: Control, value: Json, gesture?: symbol): void {
  if (control.locked) return;
  if (control.isTrial) return editing.tryOut(control.name, value, gesture);
  if (!gesture || gesture !== touched.gesture) touched = { gesture, keys: new Set() };
  const mustBeRange = control.type === "random" && typeof value === "number" && !allows(control, "constant");
  const edits: Edit[] = control.keys === null
    ? setsOfMembers(control.name, control.value, mustBeRange ? [value, value] : value)
    : setsOfKeys(control.keys, control.value, value);
  edits.push(...control.clears.map((name): Edit => ({ verb: "remove", name, value: "" })));
  edits.push(...editsAlong(control, value));
  if (edits.length > 0) editing.apply(edits, control.name, gesture);
}

/** A key that the file must have has no fallback worth going back to. */
export function canReset(control: Control): boolean {
  return (control.removable || control.isTrial) && !control.locked && !same(control.value, control.fallback);
}

export function reset(editing: Editing, control: Control): void {
  if (control.isTrial) return editing.tryOut(control.name, undefined);
  const along = editsAlong(control, control.fallback);
  editing.apply([{ verb: "remove", name: control.name, value: "" }, ...along], control.name);
}

/** After this long the tool's value stands, even if it is not the one that was asked for. */
const kPatienceMs = 1500;

/** A control's value, or the one last given to it while the tool's answer is on its way. */
export function useValue(editing: Editing, control: Control | undefined): [Json, OnChange] {
  const [asked, setAsked] = useState<{ value: Json }>();
  const answered = control?.value ?? null;
  const value = asked ? asked.value : answered;
  const latest = useLatest({ control, value });

  useLayoutEffect(() => setAsked((now) => (same(now?.value, answered) ? undefined : now)), [answered]);
  useEffect(() => {
    const timer = asked && setTimeout(() => setAsked(undefined), kPatienceMs);
    return () => clearTimeout(timer);
  }, [asked]);
  useEffect(() => editing.refusal.subscribe((refusal) => {
    if (refusal && refusal.control === latest.current.control?.name) setAsked(undefined);
  }), [editing]);

  return [value, (next, gesture) => {
    const { control, value } = latest.current;
    if (!control || control.locked || (same(next, value) && control.clears.length === 0)) return;
    latest.current.value = next;
    setAsked({ value: next });
    change(editing, { ...control, value }, next, gesture);
  }];
}
