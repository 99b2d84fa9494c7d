// What the editors of curves and of gradients share: choosing, adding and deleting keys, and how a segment runs.
import { Plus, Settings2, Trash2 } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import type { Control } from "../protocol";
import {
  type Curve, type Interpolation, type Key, swapped, widestGap, withInterpolation, withKey, withNewKey, withOption,
} from "./curves";
import type { OnChange } from "./editing";
import { consume, isDeleteKey, useLatest } from "./gestures";
import { NumberField } from "./number_field";
import { allows, tidy } from "./values";
import { IconButton, Part, Popover, Segments, Switch } from "./widgets";

export interface CurveProps {
  control: Control;
  label: string;
  curve: Curve;
  onChange: OnChange<Curve>;
}

export function useKeys({ curve, onChange }: CurveProps) {
  const [chosen, select] = useState(0);
  const index = Math.min(chosen, curve.keys.length - 1);
  const latest = useLatest({ curve, onChange });
  const remove = () => {
    if (curve.keys.length === 1) return;
    select(Math.max(index - 1, 0));
    onChange({ ...curve, keys: curve.keys.toSpliced(index, 1) });
  };
  return {
    index,
    key: curve.keys[index],
    select,
    remove,
    set: (at: number, changes: Partial<Key>, gesture?: symbol) =>
      latest.current.onChange(withKey(latest.current.curve, at, changes), gesture),
    add: (t: number, v?: number, gesture?: symbol) => {
      const [added, at] = withNewKey(curve, t, v);
      select(at);
      onChange(added, gesture);
      return at;
    },
    /** For a key's element. The focus goes to its neighbour, so that the keyboard is not left nowhere. */
    removeOnDelete: (event: KeyboardEvent) => {
      if (!isDeleteKey(event)) return;
      consume(event);
      if (index > 0) ((event.currentTarget as Element).previousElementSibling as HTMLElement).focus();
      remove();
    },
  };
}

type KeysProps = CurveProps & { keys: ReturnType<typeof useKeys>; noun: string };

export function KeyTime({ label, keys, noun }: KeysProps) {
  return (
    <NumberField label={`${label} ${noun} time`} prefix="at" value={tidy(keys.key.t * 100, 3)}
      scale={{ slider: [0, 100], min: 0, max: 100, unit: "%" }}
      onChange={(next, gesture) => keys.set(keys.index, { t: tidy(next / 100) }, gesture)} />
  );
}

export function KeyButtons({ label, curve, keys, noun }: KeysProps) {
  return (
    <>
      <IconButton icon={Plus} label={`Add a ${noun} to ${label}`} onClick={() => keys.add(widestGap(curve))} />
      <IconButton icon={Trash2} label={`Delete the ${noun} of ${label}`} disabled={curve.keys.length === 1}
        onClick={keys.remove} />
    </>
  );
}

/** The last key has no segment after it, so it stands for the one before. */
export const segmentOf = (curve: Curve, index: number) => Math.max(Math.min(index, curve.keys.length - 2), 0);

function Options({ control, label, curve, onChange }: CurveProps) {
  const mixes = allows(control, "mix");
  const { mode = "clamp", readAt = "time", otherKeys } = curve;
  const modes: [Curve["mode"], string][] = [["clamp", "Hold"], ["loop", "Repeat"]];
  if (mixes) modes.push(["ping-pong", "To and fro"], ["extend", "Go on"]);
  const isPlain = mode === "clamp" && (!mixes || (readAt === "time" && !otherKeys));
  return (
    <Popover label={`Options for ${label}`} look={isPlain ? "icon" : "icon curve-options-set"} face={<Settings2 />}>
      {() => (
        <div class="curve-options">
          <span>Outside the keys</span>
          <Segments label={`${label} outside the keys`} options={modes} value={mode}
            onChange={(next) => onChange(withOption(curve, "mode", next === "clamp" ? undefined : next))} />
          {mixes && (
            <>
              <span>Is read at</span>
              <Segments<Curve["readAt"]> label={`${label} is read at`} value={readAt}
                options={[["time", "The time"], ["random", "A random place"], ["flicker", "A new place each step"]]}
                onChange={(next) => onChange(withOption(curve, "readAt", next === "time" ? undefined : next))} />
              <span>Second curve</span>
              <div class="line">
                <Switch label={`${label} second curve`} on={otherKeys !== undefined}
                  onChange={(on) => onChange(withOption(curve, "otherKeys", on ? curve.keys : undefined))} />
                <span class="quiet">Each particle takes a random mix of the two</span>
              </div>
            </>
          )}
        </div>
      )}
    </Popover>
  );
}

export function SegmentTools({ control, label, curve, keys, onChange }: KeysProps) {
  const segment = segmentOf(curve, keys.index);
  const options: [Interpolation, string][] = [["linear", "Linear"], ["step", "Step"]];
  if (allows(control, "bezier")) options.push(["bezier", "Bézier"]);
  return (
    <>
      <Segments label={`${label} segment`} options={options} value={curve.keys[segment].interp ?? "linear"}
        onChange={(interp) => onChange(withInterpolation(curve, segment, interp))} />
      <Options {...{ control, label, curve, onChange }} />
    </>
  );
}

/** Has `Editor` edit the chosen one of a curve's two lists of keys. */
export function EitherCurve({ Editor, ...props }: CurveProps & { Editor: FunctionComponent<CurveProps> }) {
  const { control, label, curve, onChange } = props;
  const [wantsSecond, choose] = useState(false);
  const hasTwo = curve.otherKeys !== undefined && allows(control, "mix");
  const turn = hasTwo && wantsSecond ? swapped : (same: Curve) => same;
  return (
    <>
      {hasTwo && (
        <Part label="Between">
          <Segments label={`${label} curves`} options={[[false, "First"], [true, "Second"]]} value={wantsSecond}
            onChange={choose} />
        </Part>
      )}
      <Editor {...props} curve={turn(curve)} onChange={(next, gesture) => onChange(turn(next), gesture)} />
    </>
  );
}
