// The spellings of values in docs/reference/effect-format.md: reading them, and changing them without changing
// their form.
import type { Control, Form, Json, Vec2 } from "../protocol";

export type Members = { [key: string]: Json };
export type RandomForm = "constant" | "range" | "spread";

/** As a duration or a count of cycles. */
export const kForever = -1;

export const isMembers = (value: Json | undefined): value is Members =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const membersOf = (value: Json | undefined): Members => (isMembers(value) ? value : {});
export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const numberOf = (value: Json | undefined): number => (typeof value === "number" ? value : 0);
export const textOf = (value: Json | undefined): string => (typeof value === "string" ? value : "");
export const numbersOf = (value: Json | undefined): number[] => listOf(value).map(numberOf);

export const clamp = (value: number, min = -Infinity, max = Infinity) => Math.min(Math.max(value, min), max);
/** Without the noise of binary arithmetic, which would otherwise end up in the file. */
export const tidy = (value: number, decimals = 7) => Number(value.toFixed(decimals)) + 0;
export const snap = (value: number, step: number) => tidy(Math.round(value / step) * step, 10);

/** The largest of 1, 2 and 5 times a power of ten that is not above `size`. */
export function tidyStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([5, 2].find((factor) => factor * power <= size) ?? 1);
}

/** Deep equality, in which a number equals itself after a trip through a float. */
export function same(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one === "number" && typeof other === "number") {
    return !(Number.isInteger(one) && Number.isInteger(other)) && Math.fround(one) === Math.fround(other);
  }
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  const members = Object.entries(one);
  return Array.isArray(one) === Array.isArray(other) && members.length === Object.keys(other).length &&
    members.every(([key, member]) => same(member, (other as Record<string, unknown>)[key]));
}

export const allows = (control: Control, form: Form) => control.forms.length === 0 || control.forms.includes(form);

export function randomFormOf(random: Json): RandomForm {
  return Array.isArray(random) ? "range" : isMembers(random) ? "spread" : "constant";
}

export function boundsOf(random: Json): [min: number, max: number] {
  if (Array.isArray(random)) return [numberOf(random[0]), numberOf(random[1])];
  const [base, spread] = middleOf(random);
  return spread === 0 ? [base, base] : [tidy(base - Math.abs(spread)), tidy(base + Math.abs(spread))];
}

export function middleOf(random: Json): [base: number, spread: number] {
  if (isMembers(random)) return [numberOf(random.base), numberOf(random.spread)];
  if (!Array.isArray(random)) return [numberOf(random), 0];
  const [min, max] = boundsOf(random);
  return [tidy((min + max) / 2), tidy((max - min) / 2)];
}

export function spellRandom(form: RandomForm, [min, max]: Vec2): Json {
  if (form === "range") return [min, max];
  const [base, spread] = middleOf([min, max]);
  return form === "spread" ? { base, spread } : base;
}

/** Keeps the form, except that a constant becomes a range if the bounds differ. */
export function withBounds(random: Json, min: number, max: number): Json {
  const form = randomFormOf(random);
  const bounds: Vec2 = [Math.min(min, max), Math.max(min, max)];
  if (form === "spread") return withMiddle(random, ...middleOf(bounds));
  return spellRandom(min === max ? form : "range", bounds);
}

export function withMiddle(random: Json, base: number, spread: number): Json {
  return isMembers(random) ? { ...random, base, spread } : withBounds(random, tidy(base - spread), tidy(base + spread));
}

export const bytesOf = (color: number[]) => color.map((channel) => Math.round(clamp(channel, 0, 1) * 255));
export const hexOf = (color: number[]) => bytesOf(color).map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Three or four channels. */
export function parseHex(text: string): number[] | undefined {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  const pairs = digits && digits.length < 6 ? digits.replace(/./g, "$&$&") : digits;
  return pairs?.match(/../g)?.map((pair) => tidy(parseInt(pair, 16) / 255, 3));
}

/** Of a list of numbers, or of "#ff8800". */
export function plainColorOf(color: Json | undefined): number[] {
  return typeof color === "string" ? [...(parseHex(color) ?? [1, 1, 1]), 1].slice(0, 4) : numbersOf(color);
}

/** In hex if `model` is, and if bytes can hold it. */
export function spellColor(model: Json | undefined, color: number[]): string | number[] {
  if (typeof model !== "string" || color.some((channel) => channel < 0 || channel > 1)) return color;
  const hex = `#${hexOf(color[3] === 1 && model.length === 7 ? color.slice(0, 3) : color)}`;
  return /[A-F]/.test(model) ? hex.toUpperCase() : hex;
}

/** A colour's four random values, whichever way it is spelt. */
export function channelsOf(color: Json): Json[] {
  if (!isMembers(color)) return typeof color === "string" ? plainColorOf(color) : listOf(color);
  return plainColorOf(color.base).map((base, i) => ({ base, spread: numberOf(listOf(color.spread)[i]) }));
}

export function colorMiddleOf(color: Json): [base: number[], spread: number[]] {
  const middles = channelsOf(color).map(middleOf);
  return [middles.map(([base]) => base), middles.map(([, spread]) => spread)];
}

export function withColorMiddle(color: Json, base: number[], spread: number[]): Json {
  const channels = listOf(color);
  const isPlain = channels.every((channel) => typeof channel === "number");
  if (isMembers(color)) return { ...color, base: spellColor(color.base, base), spread };
  if (isPlain) return spread.some(Boolean) ? { base: spellColor(color, base), spread } : spellColor(color, base);
  return channels.map((channel, i) => withMiddle(channel, base[i], spread[i]));
}

export const formatNumber = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

export const percent = (share: number) => `${tidy(share * 100, 3)}%`;
