// Curves of numbers and of colours, and the forms of a quantity over life. Only for drawing and converting: the
// particles are played by the tool.
import type { Json } from "../protocol";
import {
  boundsOf, channelsOf, clamp, isMembers, membersOf, middleOf, numbersOf, plainColorOf, spellColor, tidy, withBounds,
  withColorMiddle,
} from "./values";

export type Interpolation = "linear" | "step" | "bezier";
export type Key = { t: number; v: number | number[] | string; interp?: Interpolation; handles?: number[] };
export type Curve = {
  keys: Key[];
  otherKeys?: Key[];
  mode?: "clamp" | "loop" | "ping-pong" | "extend";
  readAt?: "time" | "random" | "flicker";
  overshoot?: boolean;
  scale?: Json;
};
export type LifeForm = "fixed" | "line" | "curve";

export const kEase = [0.42, 0, 0.58, 1];

export const componentsOf = (key: Key) => (typeof key.v === "number" ? [key.v] : plainColorOf(key.v));

/** With its second curve in the place of the first, if it has one. */
export const swapped = (curve: Curve): Curve =>
  (curve.otherKeys ? { ...curve, keys: curve.otherKeys, otherKeys: curve.keys } : curve);

/** CSS's `cubic-bezier` at `x`. */
function ease([x1, y1, x2, y2]: number[], x: number): number {
  const cubic = (a: number, b: number, s: number) => 3 * s * (1 - s) * (a * (1 - s) + b * s) + s ** 3;
  let s = 0.5;
  for (let step = 0.25; step > 1e-6; step /= 2) s += cubic(x1, x2, s) < x ? step : -step;
  return cubic(y1, y2, s);
}

const between = (from: Key, to: Key, share: number) =>
  componentsOf(from).map((value, i) => value + (componentsOf(to)[i] - value) * share);

export function valueAt({ keys, mode, overshoot }: Curve, time: number): number[] {
  const start = keys[0].t;
  const span = keys[keys.length - 1].t - start;
  let t = time;
  if (span > 0 && (time < start || time > start + span)) {
    const laps = Math.floor((time - start) / span);
    const within = time - start - laps * span;
    const [from, to] = time < start ? keys : keys.slice(-2);
    if (mode === "extend" && to.t > from.t) return between(from, to, (time - from.t) / (to.t - from.t));
    if (mode === "loop") t = start + within;
    if (mode === "ping-pong") t = start + (laps % 2 ? span - within : within);
  }
  const index = keys.findLastIndex((key) => key.t <= t);
  const from = keys[Math.max(index, 0)];
  if (index < 0 || index === keys.length - 1 || from.interp === "step") return componentsOf(from);
  const to = keys[index + 1];
  let share = (t - from.t) / (to.t - from.t);
  if (from.interp === "bezier" && from.handles) share = ease(from.handles, share);
  return between(from, to, overshoot ? share : clamp(share, 0, 1));
}

/** Times from 0 to 1, close enough to draw straight lines between, with both sides of each key. */
export function sampleTimes(curve: Curve, count: number): number[] {
  const even = Array.from({ length: count + 1 }, (_, i) => i / count);
  return [...even, ...curve.keys.flatMap(({ t }) => [Math.max(t - 1e-5, 0), t])].sort((a, b) => a - b);
}

/** A key stays between its neighbours. */
export function withKey(curve: Curve, index: number, changes: Partial<Key>): Curve {
  const key = { ...curve.keys[index], ...changes };
  key.t = clamp(key.t, curve.keys[index - 1]?.t ?? 0, curve.keys[index + 1]?.t ?? 1);
  return { ...curve, keys: curve.keys.with(index, key) };
}

export function withInterpolation(curve: Curve, index: number, interp: Interpolation): Curve {
  const key = { ...curve.keys[index] };
  delete key.interp;
  delete key.handles;
  if (interp !== "linear") key.interp = interp;
  if (interp === "bezier") key.handles = kEase;
  return { ...curve, keys: curve.keys.with(index, key) };
}

/** The new key lies on the curve unless `v` says otherwise, and goes on as the segment that it splits. */
export function withNewKey(curve: Curve, t: number, v?: number): [curve: Curve, index: number] {
  const index = curve.keys.findLastIndex((key) => key.t <= t) + 1;
  const there = valueAt(curve, t).map((value) => tidy(value, 3));
  const spelt = there.length > 1 ? spellColor(curve.keys[0].v, there) : there[0];
  const key = { ...curve.keys[index - 1], t, v: v ?? spelt };
  return [{ ...curve, keys: curve.keys.toSpliced(index, 0, key) }, index];
}

/** The middle of the longest stretch without a key. */
export function widestGap({ keys }: Curve): number {
  const times = [0, ...keys.map(({ t }) => t), 1];
  const gaps = times.slice(1).map((t, i) => t - times[i]);
  const widest = gaps.indexOf(Math.max(...gaps));
  return tidy(times[widest] + gaps[widest] / 2, 3);
}

/** With a member set, or left out if it is undefined. */
export function withOption<Name extends Exclude<keyof Curve, "keys">>(curve: Curve, name: Name, value: Curve[Name]) {
  const changed: Curve = { ...curve, [name]: value };
  if (value === undefined) delete changed[name];
  return changed;
}

export function lifeFormOf(value: Json): LifeForm {
  return !isMembers(value) ? "fixed" : "keys" in value ? "curve" : "start" in value ? "line" : "fixed";
}

/** A random value as a number times a random scale. */
function factorise(random: Json): [size: number, scale: Json] {
  const [base, spread] = middleOf(random);
  if (spread === 0) return [base, 1];
  const size = Math.abs(base) >= spread ? base : tidy(base + (base < 0 ? -spread : spread));
  const [min, max] = boundsOf(random).map((bound) => tidy(bound / size, 3));
  return [size, withBounds(1, min, max)];
}

function curveThrough(start: Json, end: Json, isColor: boolean): Curve {
  const [from, to] = [start, end].map((value) => (isColor ? channelsOf(value) : [value]).map(factorise));
  const scales = from.map(([, scale], i) => (scale === 1 ? to[i][1] : scale));
  const keys = [from, to].map((parts, t) =>
    ({ t, v: isColor ? spellColor([start, end][t], parts.map(([size]) => size)) : parts[0][0] }));
  return scales.every((scale) => scale === 1) ? { keys } : { keys, scale: isColor ? scales : scales[0] };
}

/** What particles draw at one time of a curve, as a random value or colour. */
function drawnAt(curve: Curve, time: number, isColor: boolean): Json {
  const [values, others] = [curve, swapped(curve)].map((each) => valueAt(each, time));
  const scales = curve.scale === undefined ? [] : isColor ? channelsOf(curve.scale) : [curve.scale];
  const randoms = values.map((value, i) => {
    const ends = boundsOf(scales[i] ?? 1).flatMap((bound) => [tidy(bound * value, 3), tidy(bound * others[i], 3)]);
    return withBounds(0, Math.min(...ends), Math.max(...ends));
  });
  if (!isColor) return randoms[0];
  const [base, spread] = [0, 1].map((part) => numbersOf(randoms.map((random) => middleOf(random)[part])));
  return withColorMiddle(spellColor(curve.keys[0].v, base), base, spread);
}

/** The nearest look in another form. A curve becomes fixed where it is largest, or most opaque. */
export function inLifeForm(value: Json, form: LifeForm, isColor: boolean): Json {
  const was = lifeFormOf(value);
  if (was === form) return value;
  if (was === "curve") {
    const curve = value as Curve;
    if (form === "line") return { start: drawnAt(curve, 0, isColor), end: drawnAt(curve, 1, isColor) };
    const weight = (key: Key) => Math.abs(componentsOf(key)[isColor ? 3 : 0]);
    return drawnAt(curve, curve.keys.reduce((best, key) => (weight(key) > weight(best) ? key : best)).t, isColor);
  }
  const { start, end } = was === "line" ? membersOf(value) : { start: value, end: value };
  return form === "fixed" ? start : form === "line" ? { start, end } : curveThrough(start, end, isColor);
}
