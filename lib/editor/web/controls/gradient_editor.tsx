// A colour over a particle's life, drawn as a bar with stops to drag.
import { Palette } from "lucide-preact";
import { ColorInput, cssOf } from "./color_field";
import { componentsOf, type Curve, sampleTimes, swapped, valueAt } from "./curves";
import { drag, nudge, shareOf } from "./gestures";
import { type CurveProps, KeyButtons, KeyTime, SegmentTools, useKeys } from "./keys";
import { allows, clamp, percent, snap, spellColor, tidy } from "./values";
import { Popover } from "./widgets";

/** Each stop is its time, then its colour. */
const kPresets: Record<string, number[][]> = {
  Fire: [[0, 1, 0.95, 0.7, 1], [0.25, 1, 0.6, 0.15, 1], [0.65, 0.85, 0.2, 0.05, 0.6], [1, 0.3, 0.02, 0, 0]],
  Embers: [[0, 1, 0.8, 0.4, 1], [0.7, 1, 0.3, 0.05, 1], [1, 0.5, 0.05, 0, 0]],
  Smoke: [[0, 0.35, 0.35, 0.37, 0], [0.2, 0.45, 0.45, 0.47, 0.6], [1, 0.7, 0.7, 0.72, 0]],
  Ice: [[0, 1, 1, 1, 1], [0.4, 0.5, 0.85, 1, 0.9], [1, 0.15, 0.35, 1, 0]],
  Magic: [[0, 0.5, 0.95, 1, 1], [0.45, 0.65, 0.35, 1, 0.9], [1, 1, 0.2, 0.6, 0]],
  Poison: [[0, 0.9, 1, 0.4, 1], [0.5, 0.3, 0.85, 0.2, 0.8], [1, 0.05, 0.3, 0.2, 0]],
  Gold: [[0, 1, 1, 0.9, 0], [0.15, 1, 0.9, 0.45, 1], [0.7, 1, 0.7, 0.15, 1], [1, 0.8, 0.45, 0.05, 0]],
  Fade: [[0, 1, 1, 1, 0], [0.2, 1, 1, 1, 1], [0.7, 1, 1, 1, 1], [1, 1, 1, 1, 0]],
};

/** The colours above, and as opaque below. Sampled, because CSS would blend them premultiplied. */
export function GradientBar({ curve }: { curve: Curve }) {
  const samples = sampleTimes(curve, 48).map((t) => [valueAt(curve, t), percent(t)] as const);
  const paint = (channels: number) =>
    `linear-gradient(90deg, ${samples.map(([color, at]) => `${cssOf(color.slice(0, channels))} ${at}`).join()})`;
  return <i class="gradient-bar checkered" style={{ "--paint": paint(4), "--solid": paint(3) }} />;
}

export function GradientEditor(props: CurveProps) {
  const { control, label, curve, onChange } = props;
  const keys = useKeys(props);
  const shared = { ...props, keys, noun: "stop" };
  const dragStop = (event: PointerEvent, index: number, t: number, gesture = Symbol()) => {
    const width = (event.currentTarget as Element).closest(".gradient-track")!.clientWidth;
    drag(event, ({ dx, fineness }) => keys.set(index, { t: snap(t + dx / width, 0.01 * fineness) }, gesture));
  };
  const addStop = (event: PointerEvent) => {
    if (event.button !== 0) return;
    const [x] = shareOf(event, (event.currentTarget as Element).getBoundingClientRect());
    const gesture = Symbol();
    const t = snap(clamp(x, 0, 1), 0.01);
    dragStop(event, keys.add(t, undefined, gesture), t, gesture);
  };
  return (
    <div class="control-wide curve-editor">
      {curve.otherKeys && allows(control, "mix") && (
        <div class="gradient-other" title="The other gradient"><GradientBar curve={swapped(curve)} /></div>
      )}
      <div class="gradient-track" role="group" aria-label={`${label} gradient`} title="Click to add a stop"
        onPointerDown={addStop}>
        <GradientBar curve={curve} />
        {curve.keys.map((key, i) => (
          <span key={i} class="gradient-stop" role="slider" tabindex={0} aria-label={`${label} stop ${i + 1}`} title=""
            aria-current={i === keys.index} aria-valuenow={tidy(key.t * 100, 1)}
            style={{ left: percent(key.t), background: cssOf(componentsOf(key).slice(0, 3)) }}
            onFocus={() => keys.select(i)} onPointerDown={(event) => dragStop(event, i, key.t)}
            onKeyDown={(event) => {
              nudge(event, (x, y, gesture) => keys.set(i, { t: tidy(key.t + (x + y) / 100) }, gesture));
              keys.removeOnDelete(event);
            }} />
        ))}
      </div>
      <div class="curve-tools">
        <div class="gradient-time"><KeyTime {...shared} /></div>
        <ColorInput label={`${label} stop`} color={componentsOf(keys.key)} isOpenEnded
          onChange={(v, gesture) => keys.set(keys.index, { v: spellColor(keys.key.v, v) }, gesture)} />
      </div>
      <div class="curve-tools">
        <SegmentTools {...shared} />
        <KeyButtons {...shared} />
        <Popover label={`Presets for ${label}`} look="icon" face={<Palette />}>
          {(close) => (
            <div class="control-tiles curve-presets">
              {Object.entries(kPresets).map(([name, stops]) => {
                const preset = { keys: stops.map(([t, ...v]) => ({ t, v })) };
                return (
                  <button key={name} onClick={() => { onChange({ ...curve, ...preset }); close(); }}>
                    <GradientBar curve={preset} />{name}
                  </button>
                );
              })}
            </div>
          )}
        </Popover>
      </div>
    </div>
  );
}
