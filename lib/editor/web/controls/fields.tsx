// The field for each type of control. The plain ones are here.
import { Infinity as Endless, Plus, X } from "lucide-preact";
import { Fragment, type FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import type { Control, ControlType, Json } from "../protocol";
import { BlendField } from "./blend_field";
import { ColorInput } from "./color_field";
import { NumberField, scaleOf } from "./number_field";
import { CurveField, OverLifeField } from "./over_life";
import { RandomField } from "./random_field";
import { TextureField } from "./texture_field";
import {
  kForever, listOf, type Members, membersOf, numberOf, numbersOf, plainColorOf, same, spellColor, textOf,
} from "./values";
import { complaints, type FieldProps, IconButton, Part, Segments, Switch, useTyping } from "./widgets";

function PlainNumber({ control, label, value, onChange }: FieldProps) {
  const mayBeEndless = ["duration", "cycles"].includes(control.key) && (control.min ?? kForever) <= kForever;
  const isEndless = mayBeEndless && value === kForever;
  return (
    <div class="control-cell">
      <NumberField label={label} value={isEndless ? control.slider[0] : numberOf(value)} scale={scaleOf(control)}
        words={isEndless ? "For ever" : undefined} onChange={onChange} />
      {mayBeEndless && (
        <IconButton icon={Endless} label={`Endless ${label}`} tip="For ever" pressed={isEndless}
          onClick={() => onChange(isEndless ? 1 : kForever)} />
      )}
    </div>
  );
}

function Rate({ control, label, value, onChange }: FieldProps) {
  const isAuto = value === "auto";
  const someRate = control.slider[1] / 10;
  return (
    <div class="control-cell">
      <NumberField label={label} value={isAuto ? someRate : numberOf(value)} scale={scaleOf(control)}
        words={isAuto ? "Keeps the pool full" : undefined} onChange={onChange} />
      <button class="control-toggle" aria-label={`Automatic ${label}`} aria-pressed={isAuto}
        onClick={() => onChange(isAuto ? someRate : "auto")}>Auto</button>
    </div>
  );
}

function Flag({ label, value, onChange }: FieldProps) {
  return <div class="control-cell"><Switch label={label} on={value === true} onChange={onChange} /></div>;
}

/** As many letters as fit side by side in a cell. */
const kSegmentLetters = 22;

function Choice({ control: { choices }, label, value, onChange }: FieldProps) {
  const chosen = choices.findIndex((choice) => same(choice.value, value));
  const choose = (index: number) => onChange(choices[index].value);
  const fits = chosen >= 0 && choices.length <= 3 && choices.map((one) => one.label).join("").length <= kSegmentLetters;
  return (
    <div class="control-cell">
      {fits ? (
        <Segments label={label} options={choices.map((one, i) => [i, one.label])} value={chosen} onChange={choose} />
      ) : (
        <select aria-label={label} value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
          {chosen < 0 && <option value={-1} disabled>{textOf(value) || JSON.stringify(value)}</option>}
          {choices.map((one, i) => <option key={i} value={i}>{one.label}</option>)}
        </select>
      )}
    </div>
  );
}

function Text({ label, value, onChange }: FieldProps) {
  return <div class="control-cell"><input {...useTyping(textOf(value), onChange)} aria-label={label} /></div>;
}

function Vector({ control, label, value, onChange }: FieldProps) {
  const [numbers, usual] = [numbersOf(value), numbersOf(control.fallback)];
  const isInline = control.parts.length <= 3 && control.parts.every((part) => part.length === 1);
  const scale = scaleOf(control);
  const fields = control.parts.map((part, i) => {
    const padded = Array.from({ length: Math.max(numbers.length, i + 1) }, (_, at) => numbers[at] ?? usual[at] ?? 0);
    return <NumberField key={part} label={`${label} ${part}`} prefix={isInline ? part.toUpperCase() : undefined}
      value={padded[i]} scale={isInline ? { ...scale, unit: "" } : scale}
      onChange={(next, gesture) => onChange(padded.with(i, next), gesture)} />;
  });
  if (isInline) return <div class="control-cell">{fields.length > 0 ? fields : <span class="quiet">None</span>}</div>;
  return <>{fields.map((field, i) => <Part key={i} label={control.parts[i]}>{field}</Part>)}</>;
}

function Color({ control, label, value, onChange }: FieldProps) {
  return (
    <div class="control-cell">
      <ColorInput label={label} color={plainColorOf(value)} isOpenEnded={control.slider[1] > 1}
        onChange={(next, gesture) => onChange(spellColor(value, next), gesture)} />
    </div>
  );
}

/** What a burst is given when it starts to repeat. */
const kFirstInterval = 0.5;

function List({ control, label, value, onChange }: FieldProps) {
  const complain = useContext(complaints);
  const entries = listOf(value).map(membersOf);
  // Entries whose values have keys of their own are the file's to add and remove.
  const canGrow = control.keys === null;
  const fresh: Members =
    Object.fromEntries(control.entry.filter(({ isExtra }) => !isExtra).map((part) => [part.key, part.value]));
  const set = (index: number, part: Control, next: Json, gesture?: symbol) => {
    const entry = { ...entries[index], [part.key]: next };
    if (part.isExtra && same(next, part.fallback)) delete entry[part.key];
    const { cycles = 1, interval } = { ...fresh, ...entry };
    complain("");
    if (cycles !== 1 && interval === 0) {
      if (part.key === "interval") return complain("A burst that repeats needs an interval above 0.");
      entry.interval = kFirstInterval;
    } else if (cycles !== 1 && interval !== undefined) {
      entry.interval = interval;
    }
    onChange(entries.with(index, entry), gesture);
  };
  return (
    <>
      <div class="control-cell">
        <span class="grow quiet">{entries.length || "None"}</span>
        {canGrow && <IconButton icon={Plus} label={`Add to ${label}`} onClick={() => onChange([...entries, fresh])} />}
      </div>
      {entries.map((entry, i) => (
        <div key={i} class="control-entry" role="group" aria-label={`${label} ${i + 1}`}>
          {control.entry.map((part) => (
            <Fragment key={part.key}>
              <span class="control-part cut" title={part.help}>{part.label}</span>
              <Field control={part} label={`${label} ${i + 1} ${part.label}`} value={entry[part.key] ?? part.value}
                onChange={(next, gesture) => set(i, part, next, gesture)} />
            </Fragment>
          ))}
          {canGrow && (
            <IconButton icon={X} label={`Remove ${label} ${i + 1}`} onClick={() => onChange(entries.toSpliced(i, 1))} />
          )}
        </div>
      ))}
    </>
  );
}

const kFields: Record<ControlType, FunctionComponent<FieldProps>> = {
  number: PlainNumber,
  integer: PlainNumber,
  flag: Flag,
  choice: Choice,
  text: Text,
  vector: Vector,
  rate: Rate,
  random: RandomField,
  overLife: OverLifeField,
  color: Color,
  colorOverLife: OverLifeField,
  curve: CurveField,
  blend: BlendField,
  texture: TextureField,
  list: List,
};

export function Field(props: FieldProps) {
  const OfType = kFields[props.control.type];
  return <OfType {...props} />;
}
