// A number over a particle's life, drawn as a graph with keys and Bézier handles to drag.
import { ArrowUpFromLine, Maximize2, Shapes } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Vec2 } from "../protocol";
import { componentsOf, type Curve, kEase, type Key, sampleTimes, swapped, valueAt, withOption } from "./curves";
import { drag, nudge, shareOf } from "./gestures";
import { type CurveProps, KeyButtons, KeyTime, segmentOf, SegmentTools, useKeys } from "./keys";
import { NumberField, scaleOf } from "./number_field";
import { allows, clamp, formatNumber, percent, snap, tidy, tidyStep } from "./values";
import { IconButton, Popover } from "./widgets";
import "./curve_editor.css";

const heightOf = (key: Key) => componentsOf(key)[0];
const bezier = (t: number, v: number, handles = kEase): Key => ({ t, v, interp: "bezier", handles });
const [kEaseIn, kEaseOut] = [[0.5, 0, 0.9, 0.5], [0.1, 0.5, 0.5, 1]];

/** With a peak of 1. */
const kPresets: Record<string, Key[]> = {
  "Constant": [{ t: 0, v: 1 }, { t: 1, v: 1 }],
  "Rise": [{ t: 0, v: 0 }, { t: 1, v: 1 }],
  "Fall": [{ t: 0, v: 1 }, { t: 1, v: 0 }],
  "Fade in, out": [{ t: 0, v: 0 }, { t: 0.2, v: 1 }, { t: 0.7, v: 1 }, { t: 1, v: 0 }],
  "Ease in": [bezier(0, 0, kEaseIn), { t: 1, v: 1 }],
  "Ease out": [bezier(0, 0, kEaseOut), { t: 1, v: 1 }],
  "Ease in, out": [bezier(0, 0), { t: 1, v: 1 }],
  "Swell": [bezier(0, 0), bezier(0.5, 1), { t: 1, v: 0 }],
  "Decay": [bezier(0, 1, kEaseOut), { t: 1, v: 0 }],
  "Linger": [bezier(0, 1, kEaseIn), { t: 1, v: 0 }],
  "Pop": [bezier(0, 0, kEaseOut), bezier(0.15, 1), { t: 1, v: 0 }],
  "Twinkle": [0, 1, 0.3, 0.9, 0.2, 0.6, 0].map((v, i) => ({ t: tidy(i / 6, 2), v })),
};

/** Where a segment's two handles stand on the graph. */
function handlesOf({ keys }: Curve, segment: number): Vec2[] {
  const [from, to] = [keys[segment], keys.at(segment + 1)];
  if (!to || from.interp !== "bezier" || !from.handles) return [];
  return [from.handles.slice(0, 2), from.handles.slice(2)].map(([x, y]) =>
    [from.t + x * (to.t - from.t), heightOf(from) + y * (heightOf(to) - heightOf(from))]);
}

/** Round values, the first and last of which take in 0, the keys and the handles. */
function gridOf(curve: Curve, lines: number): number[] {
  const heights = curve.keys.flatMap((key, i) => [heightOf(key), ...handlesOf(curve, i).map(([, v]) => v)]);
  heights.push(...(curve.otherKeys ?? []).map(heightOf));
  const [min, max] = [Math.min(0, ...heights), Math.max(0, ...heights)];
  const top = max > min ? max : 1;
  const step = tidyStep(((top - min) / lines) * 2);
  const first = Math.floor(tidy(min / step));
  return Array.from({ length: Math.ceil(tidy(top / step)) - first + 1 }, (_, i) => snap((first + i) * step, step));
}

/** In a box of 100 by 100. */
function Graph({ curve, range: [low, high] }: { curve: Curve; range: Vec2 }) {
  const y = (value: number) => tidy((100 * (high - value)) / (high - low), 2);
  const pointsOf = (of: Curve) => sampleTimes(of, 200).map((t) => `${tidy(t * 100, 2)},${y(valueAt(of, t)[0])}`);
  const line = pointsOf(curve).join(" ");
  const other = curve.otherKeys && pointsOf(swapped(curve)).reverse().join(" ");
  return (
    <svg class="curve-graph" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={other ? `${line} ${other}` : `0,${y(0)} ${line} 100,${y(0)}`} />
      {other && <polyline class="curve-other" points={other} />}
      <polyline points={line} />
    </svg>
  );
}

function Plot({ control, label, curve, keys, lines }: CurveProps & {
  keys: ReturnType<typeof useKeys>; lines: number;
}) {
  const area = useRef<HTMLDivElement>(null);
  // The range must hold still under a drag, or the key would run from the pointer.
  const [heldGrid, holdGrid] = useState<number[]>();
  const grid = heldGrid ?? gridOf(curve, lines);
  const [low, high] = [grid[0], grid[grid.length - 1]];
  const step = tidyStep((high - low) / 100);
  const up = (value: number) => (value - low) / (high - low);
  const place = ([t, v]: Vec2) => ({ left: percent(t), bottom: percent(clamp(up(v), -0.06, 1.06)) });

  /** The attributes of a point that the pointer and the arrow keys move. */
  const movable = ([t, v]: Vec2, move: (to: Vec2, gesture: symbol) => void) => ({
    style: place([t, v]),
    tabindex: 0,
    title: "",
    onPointerDown: (event: PointerEvent) => {
      const { clientWidth: width, clientHeight: height } = area.current!;
      drag(event, ({ dx, dy, fineness, gesture }) => {
        holdGrid(grid);
        move([snap(t + dx / width, 0.01 * fineness), snap(v + (dy / height) * (high - low), step * fineness)], gesture);
      }, () => holdGrid(undefined));
    },
    onKeyDown: (event: KeyboardEvent) =>
      nudge(event, (x, y, gesture) => move([tidy(t + x / 100), tidy(v + y * step)], gesture)),
  });
  const moveHandle = (segment: number, side: number, [t, v]: Vec2, gesture: symbol) => {
    const [from, to] = curve.keys.slice(segment);
    const handles = [...(from.handles ?? kEase)];
    const rise = heightOf(to) - heightOf(from);
    if (to.t > from.t) handles[side * 2] = tidy(clamp((t - from.t) / (to.t - from.t), 0, 1), 3);
    if (rise !== 0) handles[side * 2 + 1] = tidy((v - heightOf(from)) / rise, 3);
    keys.set(segment, { handles }, gesture);
  };
  const addKey = (event: MouseEvent) => {
    if ((event.target as Element).matches("[role=slider]")) return;
    const [x, y] = shareOf(event, area.current!.getBoundingClientRect()).map((share) => clamp(share, 0, 1));
    keys.add(snap(x, 0.01), snap(low + y * (high - low), step));
  };
  const handles = [...new Set([Math.max(keys.index - 1, 0), segmentOf(curve, keys.index)])]
    .flatMap((segment) => handlesOf(curve, segment).map((at, side) => ({ segment, side, at })));

  return (
    <div class="curve-plot" role="group" aria-label={`${label} graph`} title="Double-click to add a key"
      onDblClick={addKey}>
      <div ref={area} class="curve-area">
        {grid.map((value, i) => (
          <span key={i} class="curve-level" style={{ bottom: percent(up(value)) }}><b>{formatNumber(value)}</b></span>
        ))}
        <Graph curve={allows(control, "mix") ? curve : withOption(curve, "otherKeys", undefined)} range={[low, high]} />
        <svg class="curve-arms" aria-hidden="true">
          {handles.map(({ segment, side, at: [t, v] }, i) => {
            const key = curve.keys[segment + side];
            return <line key={i} x1={percent(key.t)} y1={percent(1 - up(heightOf(key)))} x2={percent(t)}
              y2={percent(1 - clamp(up(v), -0.06, 1.06))} />;
          })}
        </svg>
        {curve.keys.map((key, i) => {
          const moves = movable([key.t, heightOf(key)], ([t, v], gesture) => keys.set(i, { t, v }, gesture));
          return (
            <span key={i} {...moves} class="curve-key" role="slider" aria-label={`${label} key ${i + 1}`}
              aria-current={i === keys.index} aria-valuenow={heightOf(key)}
              aria-valuetext={`${formatNumber(heightOf(key))} at ${percent(key.t)}`} onFocus={() => keys.select(i)}
              onKeyDown={(event) => { moves.onKeyDown(event); keys.removeOnDelete(event); }} />
          );
        })}
        {handles.map(({ segment, side, at }) => (
          <span key={`${segment} ${side}`} {...movable(at, (to, gesture) => moveHandle(segment, side, to, gesture))}
            class="curve-handle" role="slider" aria-valuenow={tidy(at[1], 3)}
            aria-label={`${label} handle ${side ? "into" : "out of"} key ${segment + side + 1}`} />
        ))}
      </div>
    </div>
  );
}

function Presets({ control, label, curve, onChange }: CurveProps) {
  const peak = curve.keys.map(heightOf).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)) ||
    control.slider[1] / 2 || 1;
  const presets = Object.entries(kPresets)
    .filter(([, keys]) => allows(control, "bezier") || keys.every((key) => !key.handles));
  return (
    <Popover label={`Presets for ${label}`} look="icon" face={<Shapes />}>
      {(close) => (
        <div class="control-tiles curve-presets">
          {presets.map(([name, keys]) => (
            <button key={name} onClick={() => {
              onChange({ ...curve, keys: keys.map((key) => ({ ...key, v: tidy(heightOf(key) * peak) })) });
              close();
            }}><Graph curve={{ keys }} range={[0, 1]} />{name}</button>
          ))}
        </div>
      )}
    </Popover>
  );
}

export function CurveEditor(props: CurveProps) {
  const { control, label, curve, onChange } = props;
  const keys = useKeys(props);
  const shared = { ...props, keys, noun: "key" };
  const tools = (last?: VNode) => (
    <>
      <div class="curve-tools">
        <KeyTime {...shared} />
        <NumberField label={`${label} key value`} value={heightOf(keys.key)} scale={scaleOf(control)}
          onChange={(v, gesture) => keys.set(keys.index, { v }, gesture)} />
        <KeyButtons {...shared} />
        <Presets {...props} />
      </div>
      <div class="curve-tools">
        <SegmentTools {...shared} />
        {allows(control, "bezier") && (
          <IconButton icon={ArrowUpFromLine} label={`Let ${label} overshoot`} pressed={curve.overshoot === true}
            tip="Overshoot: a Bézier segment may pass its keys"
            onClick={() => onChange(withOption(curve, "overshoot", curve.overshoot ? undefined : true))} />
        )}
        {last}
      </div>
    </>
  );
  return (
    <div class="control-wide curve-editor">
      <Plot {...shared} lines={4} />
      {tools(
        <Popover label={`Enlarge ${label}`} look="icon" face={<Maximize2 />}>
          {() => (
            <div class="curve-large">
              <p class="heading">{label}</p>
              <Plot {...shared} lines={10} />
              {tools()}
            </div>
          )}
        </Popover>,
      )}
    </div>
  );
}
