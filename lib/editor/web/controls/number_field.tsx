// A number that is its own slider: drag it, click it to type, or use the arrow keys.
import { useRef } from "preact/hooks";
import type { Control, Vec2 } from "../protocol";
import type { OnChange } from "./editing";
import { drag, nudge, useLatest } from "./gestures";
import { clamp, formatNumber, percent, snap, tidy, tidyStep } from "./values";
import { useTyping } from "./widgets";

export interface Scale {
  /** What dragging spans; equal for no bounds. */
  slider: Vec2;
  min?: number;
  max?: number;
  unit?: string;
  isWhole?: boolean;
}

const kShortUnits = new Map([
  ["seconds", "s"], ["per second", "/s"], ["units", "u"], ["units per second", "u/s"],
  ["units per second squared", "u/s²"], ["degrees", "°"], ["degrees per second", "°/s"], ["per unit", "/u"],
]);

export function scaleOf({ slider, min, max, unit, type }: Control): Scale {
  return { slider, min, max, unit: kShortUnits.get(unit) ?? unit, isWhole: type === "integer" };
}

/** A narrow field is dragged as if it were this wide. */
const kTravelPixels = 200;

/** The number, or why it is none that fits. */
function parse(text: string, { min, max, isWhole }: Scale): number | string {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  const value = Number(plain);
  if (!plain) return "Type a number.";
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text.trim())) return `Write ${plain.replace(".", "")} or ${value}.`;
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain)) return `"${text}" is not a number.`;
  if (!Number.isFinite(Math.fround(value))) return "This number is too large.";
  if (isWhole && !Number.isInteger(value)) return "It must be a whole number.";
  if (min !== undefined && value < min) return `It must be at least ${formatNumber(min)}.`;
  if (max !== undefined && value > max) return `It must be at most ${formatNumber(max)}.`;
  return value;
}

export function NumberField({ label, value, scale, prefix, words, band, onChange }: {
  label: string;
  value: number;
  scale: Scale;
  prefix?: string;
  /** Shown in place of the number. */
  words?: string;
  /** The stretch of the slider that random draws cover. */
  band?: Vec2;
  onChange: OnChange<number>;
}) {
  const input = useRef<HTMLInputElement>(null);
  const latestOnChange = useLatest(onChange);
  const typing = useTyping(words ?? formatNumber(value), (text) => {
    const typed = parse(text, scale);
    return typeof typed === "string" ? typed : onChange(typed);
  });
  const [low, high] = scale.slider;
  const hasSlider = high > low;
  const span = hasSlider ? high - low : Math.max(Math.abs(value), scale.isWhole ? 20 : 2);
  // Sliders suit effects in pixels. A number far below its slider, as in metres, takes finer steps.
  const reach = Math.min(span, Math.max(Math.abs(value) * 20 || span, span / 1000, scale.isWhole ? 100 : 0));
  const reachOfKeys = useRef(reach);
  const allowed = (next: number) => clamp(next, scale.min, scale.max);

  const press = (event: PointerEvent) => {
    if (input.current?.matches(":disabled") || (event.target === input.current && input.current?.matches(":focus"))) {
      return;
    }
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const perPixel = reach / Math.max((event.currentTarget as Element).clientWidth, kTravelPixels);
    drag(event, ({ dx, fineness, gesture }) => {
      const step = Math.max(tidyStep(perPixel * fineness), scale.isWhole ? 1 : 0);
      const next = snap(value + dx * perPixel, step);
      // A number that was typed beyond the slider is free on that side.
      const within = clamp(next, value < low ? -Infinity : low, value > high ? Infinity : high);
      latestOnChange.current(allowed(hasSlider ? within : next), gesture);
    }, (moved) => {
      if (moved) return;
      input.current?.focus();
      input.current?.select();
    });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    typing.onKeyDown(event);
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") return;
    nudge(event, (_, steps, gesture) => {
      const by = steps * 10 ** Math.floor(Math.log10(reachOfKeys.current / 50));
      onChange(allowed(tidy(value + (scale.isWhole ? Math.sign(by) * Math.ceil(Math.abs(by)) : by))), gesture);
    });
  };
  const stretch = (ends: Vec2) => {
    const [from, to] = ends.map((end) => clamp((end - low) / span, 0, 1)).sort((a, b) => a - b);
    return { left: percent(from), width: percent(to - from) };
  };

  return (
    <div class="number-field" onPointerDown={press}>
      {hasSlider && !words && <i class="number-fill" style={stretch([0, value])} />}
      {hasSlider && band && band[0] < band[1] && <i class="number-band" style={stretch(band)} />}
      {prefix && <span>{prefix}</span>}
      <input ref={input} {...typing} onKeyDown={onKeyDown} role="spinbutton" inputmode="decimal" aria-label={label}
        onFocus={() => { reachOfKeys.current = reach; }}
        aria-valuenow={value} aria-valuetext={words} aria-valuemin={scale.min} aria-valuemax={scale.max} />
      {scale.unit && !words && <span>{scale.unit}</span>}
    </div>
  );
}
