// A number or colour over a particle's life: fixed, from a start to an end, or along a curve.
import type { Json } from "../protocol";
import { RandomColor } from "./color_field";
import { CurveEditor } from "./curve_editor";
import { type Curve, inLifeForm, type LifeForm, lifeFormOf, withOption } from "./curves";
import { GradientBar, GradientEditor } from "./gradient_editor";
import { EitherCurve } from "./keys";
import { RandomPart } from "./random_field";
import { allows, colorMiddleOf, membersOf, middleOf, same } from "./values";
import { type FieldProps, NotSet, Part, Segments, Switch } from "./widgets";

/** The engines read this end of a size or radius as "the same as the start". */
const kSameAsStart = -1;

function ColorPart({ part, ...props }: FieldProps & { part: string }) {
  return (
    <>
      <span class="control-part">{part}</span>
      <RandomColor {...props} label={`${props.label} ${part.toLowerCase()}`} />
    </>
  );
}

function Line(props: FieldProps) {
  const { control, label, value, onChange } = props;
  const line = membersOf(value);
  const { start, end } = line;
  const End = control.type === "colorOverLife" ? ColorPart : RandomPart;
  const canFollow = control.keys !== null && (control.key === "size" || control.key === "radius");
  const follows = canFollow && middleOf(end)[0] === kSameAsStart;
  const follow = (on: boolean) =>
    onChange({ start, end: { ...membersOf(end), base: on ? kSameAsStart : middleOf(start)[0] } });
  return (
    <>
      <End {...props} part="Start" value={start}
        onChange={(next, gesture) => onChange({ ...line, start: next }, gesture)} />
      {!follows && (
        <End {...props} part="End" value={end}
          onChange={(next, gesture) => onChange({ ...line, end: next }, gesture)} />
      )}
      {canFollow && (
        <Part label={follows ? "End" : ""}>
          <Switch label={`${label} ends as it starts`} on={follows} onChange={follow} />
          <span class="quiet">Same as start</span>
        </Part>
      )}
    </>
  );
}

function ScaledCurve(props: FieldProps) {
  const { control, value, onChange } = props;
  const curve = value as Curve;
  const isColor = control.type === "colorOverLife";
  const neutral = isColor ? [1, 1, 1, 1] : 1;
  const scale = {
    ...props,
    value: curve.scale ?? neutral,
    onChange: (next: Json, gesture?: symbol) =>
      onChange(withOption(curve, "scale", same(next, neutral) ? undefined : next), gesture),
  };
  const Editor = isColor ? GradientEditor : CurveEditor;
  return (
    <>
      <EitherCurve {...props} curve={curve} Editor={Editor} />
      {allows(control, "scale") &&
        (isColor ? <ColorPart {...scale} part="Tint" />
          : <RandomPart {...scale} part="Scale" scale={{ slider: [0, 2], unit: "×" }} />)}
    </>
  );
}

export function OverLifeField(props: FieldProps) {
  const { control, label, value, onChange } = props;
  if (value === null) return <NotSet label={label} onSet={() => onChange(control.first)} />;
  const isColor = control.type === "colorOverLife";
  const form = lifeFormOf(value);
  const all: [LifeForm, string][] =
    [["fixed", "Fixed"], ["line", "Start, end"], ["curve", isColor ? "Gradient" : "Curve"]];
  const forms = all.filter(([one]) => allows(control, one));
  const Fixed = isColor ? ColorPart : RandomPart;
  const ends = isColor && form === "line" && [membersOf(value).start, membersOf(value).end];
  const bar = ends && <GradientBar curve={{ keys: ends.map((end, t) => ({ t, v: colorMiddleOf(end)[0] })) }} />;
  return (
    <>
      <div class="control-cell">
        {forms.length > 1 ? (
          <Segments label={`${label} over life`} options={forms} value={form}
            onChange={(next) => onChange(inLifeForm(value, next, isColor))} />
        ) : bar}
      </div>
      {form === "fixed" && <Fixed {...props} part="Value" />}
      {form === "line" && <Line {...props} />}
      {form === "curve" && <ScaledCurve {...props} />}
    </>
  );
}

/** A curve that may be absent, and then counts as 1. */
export function CurveField(props: FieldProps) {
  const { label, value, onChange } = props;
  if (value === null) return <NotSet label={label} onSet={() => onChange(inLifeForm(1, "curve", false))} />;
  return (
    <>
      <div class="control-cell"><Switch label={label} on onChange={() => onChange(null)} /></div>
      <EitherCurve {...props} curve={value as Curve} Editor={CurveEditor} />
    </>
  );
}
