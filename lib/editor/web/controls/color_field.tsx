// Colours: a swatch that opens a picker, with hex and opacity beside it.
import { Diff } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { OnChange } from "./editing";
import { nudge, point } from "./gestures";
import { NumberField } from "./number_field";
import { bytesOf, clamp, colorMiddleOf, hexOf, parseHex, percent, tidy, withColorMiddle } from "./values";
import { type FieldProps, IconButton, Popover, useTyping } from "./widgets";
import "./color_field.css";

const kChannels = ["red", "green", "blue", "alpha"];

export const cssOf = (color: number[]) => `rgb(${bytesOf(color.slice(0, 3)).join(" ")} / ${tidy(color[3] ?? 1, 3)})`;

/** Hue, saturation and brightness, each from 0 to 1. */
function hsvOf(color: number[]): number[] {
  const [r, g, b] = color.map((channel) => clamp(channel, 0, 1));
  const max = Math.max(r, g, b);
  const range = max - Math.min(r, g, b);
  const sixths = range && (max === r ? (g - b) / range : max === g ? 2 + (b - r) / range : 4 + (r - g) / range);
  return [((sixths + 6) % 6) / 6, max && range / max, max];
}

function rgbOf([hue, saturation, brightness]: number[]): number[] {
  return [5, 3, 1].map((offset) => {
    const k = (offset + hue * 6) % 6;
    return tidy(brightness * (1 - saturation * clamp(Math.min(k, 4 - k), 0, 1)), 3);
  });
}

interface ColorProps {
  label: string;
  color: number[];
  /** Whether channels may pass 1, as those of a curve may. */
  isOpenEnded?: boolean;
  onChange: OnChange<number[]>;
}

/** An area that picks `x`, and `y` if it has one. */
function Pad({ label, look, x, y, image, thumb, onPick }: {
  label: string; look: string; x: number; y?: number; image: string; thumb: string;
  onPick: (x: number, y: number, gesture: symbol) => void;
}) {
  const pick = (x: number, y: number, gesture: symbol) => onPick(clamp(x, 0, 1), clamp(y, 0, 1), gesture);
  return (
    <div class={`color-pad ${look}`} role="slider" tabindex={0} aria-label={label} aria-valuenow={Math.round(x * 100)}
      style={{ "--paint": image }} onPointerDown={(event) => point(event, pick)}
      onKeyDown={(event) => nudge(event, (right, up, gesture) =>
        pick(x + (y === undefined ? right + up : right) / 100, (y ?? 0) + up / 100, gesture))}>
      <i style={{ left: percent(x), top: percent(1 - (y ?? 0.5)), background: thumb }} />
    </div>
  );
}

function Channels({ label, color, max, slider, onChange }: ColorProps & { max?: number; slider: number }) {
  return (
    <div class="color-channels">
      {color.map((channel, i) => (
        <NumberField key={i} label={`${label} ${kChannels[i]}`} prefix={"RGBA"[i]} value={tidy(channel, 3)}
          scale={{ slider: [0, slider], min: 0, max }}
          onChange={(next, gesture) => onChange(color.with(i, next), gesture)} />
      ))}
    </div>
  );
}

function Picker(props: ColorProps) {
  const { color, onChange } = props;
  // Grey has no hue and black no saturation, so the picker keeps those that led there.
  const picked = useRef(hsvOf(color));
  const [, redraw] = useState<number[]>();
  if (hexOf(rgbOf(picked.current)) !== hexOf(color.slice(0, 3))) picked.current = hsvOf(color);
  const [hue, saturation, brightness] = picked.current;
  const pick = (hsv: number[], gesture: symbol) => {
    redraw((picked.current = hsv));
    onChange([...rgbOf(hsv), ...color.slice(3)], gesture);
  };
  const [pure, solid] = [cssOf(rgbOf([hue, 1, 1])), cssOf(color.slice(0, 3))];
  return (
    <div class="color-picker">
      <Pad label="Saturation and brightness" look="color-square" x={saturation} y={brightness} thumb={solid}
        image={`linear-gradient(transparent, #000), linear-gradient(90deg, #fff, ${pure})`}
        onPick={(x, y, gesture) => pick([hue, x, y], gesture)} />
      <Pad label="Hue" look="color-strip" x={hue} thumb={pure}
        image="linear-gradient(90deg, #f00, #ff0, #0f0, #0ff, #00f, #f0f, #f00)"
        onPick={(x, _, gesture) => pick([x, saturation, brightness], gesture)} />
      {color.length > 3 && (
        <Pad label="Opacity" look="color-strip checkered" x={clamp(color[3], 0, 1)} thumb={solid}
          image={`linear-gradient(90deg, transparent, ${solid})`}
          onPick={(x, _, gesture) => onChange(color.with(3, tidy(x, 2)), gesture)} />
      )}
      <Channels {...props} slider={1} max={props.isOpenEnded ? undefined : 1} />
    </div>
  );
}

export function ColorInput(props: ColorProps) {
  const { label, color, onChange } = props;
  const hex = useTyping(hexOf(color.slice(0, 3)).toUpperCase(), (text) => {
    const typed = parseHex(text);
    return typed ? onChange(color.map((old, i) => typed[i] ?? old)) : `"${text}" is not a colour such as FF8800.`;
  });
  const paint = `linear-gradient(90deg, ${cssOf(color.slice(0, 3))} 50%, ${cssOf(color)} 0)`;
  return (
    <>
      <div class="color-input">
        <Popover label={`Pick ${label}`} look="color-swatch"
          face={<i class="checkered" style={{ "--paint": paint }} />}>
          {() => <Picker {...props} />}
        </Popover>
        <input {...hex} aria-label={`${label} hex`} onFocus={(event) => event.currentTarget.select()} />
      </div>
      {color.length > 3 && (
        <div class="color-opacity">
          <NumberField label={`${label} opacity`} value={tidy(color[3] * 100, 0)}
            scale={{ slider: [0, 100], min: 0, max: 100, unit: "%" }}
            onChange={(next, gesture) => onChange(color.with(3, tidy(next / 100)), gesture)} />
        </div>
      )}
    </>
  );
}

/** A colour whose channels are random. It fills a cell, and adds a row for the spreads. */
export function RandomColor({ label, value, onChange }: FieldProps) {
  const [base, spread] = colorMiddleOf(value);
  const [wantsSpread, setWantsSpread] = useState(false);
  const showsSpread = wantsSpread || spread.some(Boolean);
  const toggle = () => {
    setWantsSpread(!showsSpread);
    if (showsSpread) onChange(withColorMiddle(value, base, spread.map(() => 0)));
  };
  return (
    <>
      <div class="control-cell">
        <ColorInput label={label} color={base}
          onChange={(next, gesture) => onChange(withColorMiddle(value, next, spread), gesture)} />
        <IconButton icon={Diff} label={`Vary ${label}`} tip="Vary from particle to particle" pressed={showsSpread}
          onClick={toggle} />
      </div>
      {showsSpread && (
        <div class="control-wide color-spreads">
          <span class="control-part">Spread</span>
          <Channels label={`${label} spread`} color={spread} slider={1} onChange={(next, gesture) => {
            setWantsSpread(true);
            onChange(withColorMiddle(value, base, next), gesture);
          }} />
        </div>
      )}
    </>
  );
}
