// Blending: presets, each with a picture of what it does, and any two factors.
import { SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Json } from "../protocol";
import { formatNumber, listOf, numberOf, same, textOf } from "./values";
import { type FieldProps, IconButton, Part } from "./widgets";

type Factor = (source: number, alpha: number, behind: number) => number;

/** By GL constant. What lies behind counts as opaque. */
const kFactors = new Map<number, [name: string, factor: Factor]>([
  [0, ["zero", () => 0]],
  [1, ["one", () => 1]],
  [768, ["src-color", (source) => source]],
  [769, ["one-minus-src-color", (source) => 1 - source]],
  [770, ["src-alpha", (_, alpha) => alpha]],
  [771, ["one-minus-src-alpha", (_, alpha) => 1 - alpha]],
  [772, ["dst-alpha", () => 1]],
  [773, ["one-minus-dst-alpha", () => 0]],
  [774, ["dst-color", (_, __, behind) => behind]],
  [775, ["one-minus-dst-color", (_, __, behind) => 1 - behind]],
  [776, ["src-alpha-saturate", () => 0]],
]);
const kNamedBlends = new Map([["alpha", [770, 771]], ["additive", [770, 1]], ["premultiplied", [1, 771]]]);

function factorsOf(blend: Json): number[] {
  return kNamedBlends.get(textOf(blend)) ??
    listOf(blend).map((factor) => [...kFactors].find(([, [name]]) => name === factor)?.[0] ?? numberOf(factor));
}

const [kWidth, kHeight] = [96, 56];
const kBlobs = [{ x: 36, color: [1, 0.45, 0.1] }, { x: 60, color: [0.2, 0.6, 1] }];

/** Two soft particles over a ground that runs from dark to light. */
function paintSample(canvas: HTMLCanvasElement, factors: number[]) {
  const [ofSource, ofBehind] = factors.map((factor): Factor => kFactors.get(factor)?.[1] ?? (() => 0));
  const image = new ImageData(kWidth, kHeight);
  for (let i = 0; i < image.data.length; i++) {
    const [channel, x, y] = [i % 4, (i >> 2) % kWidth, Math.floor(i / 4 / kWidth)];
    image.data[i] = channel === 3 ? 255 : 255 * kBlobs.reduce((behind, blob) => {
      const alpha = Math.min((26 - Math.hypot(x - blob.x, y - kHeight / 2)) / 10, 0.9);
      if (alpha <= 0) return behind;
      // Blends that do not weigh by alpha are meant for premultiplied textures.
      const source = blob.color[channel] * (factors[0] === 770 ? 1 : alpha);
      return Math.min(source * ofSource(source, alpha, behind) + behind * ofBehind(source, alpha, behind), 1);
    }, 0.08 + channel * 0.02 + (0.4 * y) / kHeight);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

export function BlendField({ control, label, value, onChange }: FieldProps) {
  const factors = factorsOf(value);
  const preset = control.choices.find((choice) => same(factorsOf(choice.value), factors));
  const [wantsFactors, setWantsFactors] = useState(false);
  const hasFactors = !same(control.forms, ["fixed"]);
  const spell = (factor: number) => (control.keys === null ? kFactors.get(factor)?.[0] ?? factor : factor);
  return (
    <>
      <div class="control-cell">
        <span class="grow quiet">{preset?.label ?? "Custom"}</span>
        {hasFactors && (
          <IconButton icon={SlidersHorizontal} label={`${label} factors`} tip="Choose any two factors"
            pressed={wantsFactors || !preset} disabled={!preset} onClick={() => setWantsFactors(!wantsFactors)} />
        )}
      </div>
      <div class="control-wide control-tiles blend-presets" role="group" aria-label={`${label} presets`}>
        {control.choices.map((choice) => (
          <button key={choice.label} aria-pressed={choice === preset} onClick={() => onChange(choice.value)}>
            <canvas width={kWidth} height={kHeight}
              ref={(canvas) => { if (canvas) paintSample(canvas, factorsOf(choice.value)); }} />
            <span class="cut">{choice.label}</span>
          </button>
        ))}
      </div>
      {hasFactors && (wantsFactors || !preset) && ["Source", "Destination"].map((part, i) => (
        <Part key={part} label={part}>
          <select aria-label={`${label} ${part.toLowerCase()}`} value={factors[i]} onChange={(event) => {
            setWantsFactors(true);
            onChange(factors.with(i, Number(event.currentTarget.value)).map(spell));
          }}>
            {[...new Set([...kFactors.keys(), factors[i] ?? 0])].map((factor) => (
              <option key={factor} value={factor}>{kFactors.get(factor)?.[0] ?? formatNumber(factor)}</option>
            ))}
          </select>
        </Part>
      ))}
    </>
  );
}
