// What the editors of curves and of gradients share: choosing, adding and deleting keys, and how a segment runs.
import { Plus, Repeat, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Control } from "../protocol";
import {
  type Curve, type Interpolation, type Key, widestGap, withInterpolation, withKey, withNewKey, withOption,
} from "./curves";
import type { OnChange } from "./editing";
import { consume, isDeleteKey, useLatest } from "./gestures";
import { NumberField } from "./number_field";
import { allows, tidy } from "./values";
import { IconButton, Segments } from "./widgets";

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

export function SegmentTools({ control, label, curve, keys, onChange }: KeysProps) {
  const segment = segmentOf(curve, keys.index);
  const options: [Interpolation, string][] = [["linear", "Linear"], ["step", "Step"]];
  if (allows(control, "bezier")) options.push(["bezier", "Bézier"]);
  const loops = curve.mode === "loop";
  return (
    <>
      <Segments label={`${label} segment`} options={options} value={curve.keys[segment].interp ?? "linear"}
        onChange={(interp) => onChange(withInterpolation(curve, segment, interp))} />
      <IconButton icon={Repeat} label={`Loop ${label}`} tip="Repeat the span of the keys" pressed={loops}
        onClick={() => onChange(withOption(curve, "mode", loops ? undefined : "loop"))} />
    </>
  );
}
