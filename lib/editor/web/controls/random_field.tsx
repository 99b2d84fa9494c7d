// A random value in any of its forms, with a dial if it is a direction.
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { Json } from "../protocol";
import type { OnChange } from "./editing";
import { point } from "./gestures";
import { NumberField, type Scale, scaleOf } from "./number_field";
import {
  allows, boundsOf, membersOf, middleOf, type RandomForm, randomFormOf, snap, spellRandom, tidy, withMiddle,
} from "./values";
import { type FieldProps, NotSet, Part, surroundings } from "./widgets";

const kForms: Record<RandomForm, [sign: string, text: string]> = {
  constant: ["=", "Constant"], range: ["↔", "Minimum and maximum"], spread: ["±", "Base and spread"],
};

export function RandomNumbers({ control, label, value, onChange, scale = scaleOf(control) }: FieldProps & {
  scale?: Scale;
}) {
  const forms = (Object.keys(kForms) as RandomForm[]).filter((one) => allows(control, one));
  // The tool spells a value without width as a constant, but its fields must not vanish under the pointer.
  const [lastForm, keepForm] = useState(forms.at(0) ?? "constant");
  const form = typeof value === "number" ? lastForm : randomFormOf(value);
  useLayoutEffect(() => keepForm(form), [form]);
  const choose = (next: RandomForm) => {
    keepForm(next);
    onChange(spellRandom(next, boundsOf(value)));
  };
  const [min, max] = boundsOf(value);
  const [base, spread] = middleOf(value);
  const around = (middle: number, half: number) => withMiddle(membersOf(value), middle, half);
  const reach = (scale.slider[1] - scale.slider[0]) / 2;
  return (
    <>
      {form === "range" ? (
        <div class="control-pair">
          <NumberField label={`${label} minimum`} value={min} scale={{ ...scale, unit: "" }} band={[min, max]}
            onChange={(next, gesture) => onChange([next, Math.max(next, max)], gesture)} />
          <NumberField label={`${label} maximum`} value={max} scale={scale} band={[min, max]}
            onChange={(next, gesture) => onChange([Math.min(next, min), next], gesture)} />
        </div>
      ) : (
        <div class="control-pair">
          <NumberField label={label} value={base} scale={scale} band={[min, max]}
            onChange={(next, gesture) => onChange(form === "spread" ? around(next, spread) : next, gesture)} />
          {form === "spread" && (
            <NumberField label={`${label} spread`} prefix="±" value={spread} scale={{ slider: [0, reach], min: 0 }}
              onChange={(next, gesture) => onChange(around(base, next), gesture)} />
          )}
        </div>
      )}
      {forms.length > 1 && (
        <span class="control-menu" title={kForms[form][1]}>
          <span aria-hidden="true">{kForms[form][0]}</span>
          <select aria-label={`${label} randomness`} value={form}
            onChange={(event) => choose(event.currentTarget.value as RandomForm)}>
            {forms.map((one) => <option key={one} value={one}>{kForms[one][1]}</option>)}
          </select>
        </span>
      )}
    </>
  );
}

/** For the pointer only: the numbers beside it serve the keyboard. */
function Dial({ value, onChange }: { value: Json; onChange: OnChange }) {
  const { isPolar, signs } = useContext(surroundings)!;
  const zero = isPolar ? 180 : 0;
  const [base, spread] = middleOf(value);
  const half = Math.min(Math.abs(spread), 180);
  const press = (event: PointerEvent) => point(event, (x, y, gesture) => {
    const degrees = snap((Math.atan2((y - 0.5) * signs[1], (x - 0.5) * signs[0]) * 180) / Math.PI - zero, 5);
    onChange(withMiddle(value, tidy((degrees + 720) % 360), spread), gesture);
  });
  const fan = `conic-gradient(from ${90 - half}deg, var(--fan) ${2 * half}deg, transparent 0)`;
  return (
    <span class="control-dial" aria-hidden="true" style={{ scale: signs.join(" ") }} onPointerDown={press}>
      <i style={{ rotate: `${-base - zero}deg`, backgroundImage: fan }} />
    </span>
  );
}

export function RandomField(props: FieldProps) {
  const { control, label, value, onChange } = props;
  const isAngle = control.unit === "degrees";
  if (value === null) {
    const first = spellRandom(allows(control, "spread") ? "spread" : "range", isAngle ? [75, 105] : [0, 0]);
    return <NotSet label={label} onSet={() => onChange(control.first ?? first)} />;
  }
  return <div class="control-cell">{isAngle && <Dial {...props} />}<RandomNumbers {...props} /></div>;
}

export function RandomPart({ part, ...props }: FieldProps & { part: string; scale?: Scale }) {
  return <Part label={part}><RandomNumbers {...props} label={`${props.label} ${part.toLowerCase()}`} /></Part>;
}
