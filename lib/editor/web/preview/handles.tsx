// The outline of the selected emitter's shape and direction, with a handle for each of their numbers.
import type { JSX } from "preact";

import type { Bench } from "../bench";
import { change } from "../controls/editing";
import { boundsOf, numberOf, numbersOf, textOf, withBounds } from "../controls/values";
import type { Axes, Control, EmitterControls, Json, Vec2, Vec3 } from "../protocol";
import { kRadians, type Projection } from "../view";
import { follow } from "./pointer";

/** A plane of the stage, in a file's own x and y. `pose` comes before `axes`. */
class Sheet {
  constructor(
    private readonly projection: Projection, private readonly origin: Vec3, private readonly axes: Axes,
    private readonly pose = (point: Vec3) => point,
  ) {}

  toPane(point: number[]): Vec2 {
    const [x, y, z] = this.pose([point[0], point[1], point[2] ?? 0]);
    const [a, b, c, d] = this.axes;
    const [across, upward, deep] = this.origin;
    return this.projection.toPane([across + a * x + c * y, upward + b * x + d * y, deep + z]);
  }

  fromPane(pixel: Vec2): Vec2 {
    const origin = this.toPane([0, 0]);
    const [[a, b], [c, d], [x, y]] = [this.toPane([1, 0]), this.toPane([0, 1]), pixel]
      .map((point) => [point[0] - origin[0], point[1] - origin[1]]);
    return [(d * x - c * y) / (a * d - b * c), (a * y - b * x) / (a * d - b * c)];
  }

  /** So many pixels, in its own units. */
  units(pixels: number): number {
    return pixels / this.projection.camera.zoom / (Math.hypot(this.axes[0], this.axes[1]) || 1);
  }
}

interface Handle {
  label: string;
  at: number[];
  control: Control;
  valueAt(point: Vec2): Json;
}

/** Lines and handles on one sheet. */
interface Figure {
  sheet: Sheet;
  tone: "shape" | "direction";
  lines: number[][][];
  handles: Handle[];
}

const polar = (radius: number, degrees: number): Vec2 =>
  [radius * Math.cos(degrees * kRadians), radius * Math.sin(degrees * kRadians)];
const degreesOf = ([x, y]: Vec2): number => Math.atan2(y, x) / kRadians;
/** The turn from one direction to another, from -180 to 180. */
const turn = (from: number, to: number): number => ((((to - from) % 360) + 540) % 360) - 180;

function arc(radius: number, from = 0, to = 360): Vec2[] {
  return Array.from({ length: 97 }, (_, step) => polar(radius, from + ((to - from) * step) / 96));
}

/** To about a pixel. */
function tidy(value: number, sheet: Sheet): number {
  return Number(value.toFixed(Math.min(6, Math.max(0, Math.ceil(-Math.log10(sheet.units(1.5)))))));
}

/** With as many numbers as it had. */
const moved = (vector: number[], point: Vec2, sheet: Sheet) =>
  [...point.map((part) => tidy(part, sheet)), ...vector.slice(2)];

/** Counter-clockwise, in the plane of two axes. */
function turned(point: Vec3, from: number, to: number, degrees: number): Vec3 {
  const [cosine, sine] = polar(1, degrees);
  return point.with(from, point[from] * cosine - point[to] * sine)
    .with(to, point[from] * sine + point[to] * cosine) as Vec3;
}

function shapeFigure(shape: Json, control: Control, sheet: Sheet, span: Control | undefined): Figure {
  const written = numbersOf(control.value);
  const measures = control.parts.map((_, index) => written[index] ?? 0);
  const [first, second, third = 0] = measures;
  const handle = (index: number, at: number[], measure: (point: Vec2) => number): Handle => ({
    label: control.parts[index], at, control,
    valueAt: (point) => measures.with(index, tidy(measure(point), sheet)).slice(0, Math.max(written.length, index + 1)),
  });
  const radius = (index: number, degrees: number) =>
    handle(index, polar(measures[index], degrees), (point) => Math.hypot(...point));
  const flat = (ring: Vec2[]) => ring.map(([x, z]) => [x, 0, z]);
  const figure = (lines: number[][][], handles: Handle[]): Figure => ({ sheet, tone: "shape", lines, handles });
  const degrees = Math.min(numberOf(span?.value ?? 360), 360);
  const round = (size: number) => arc(size, 0, degrees);
  const slice = (size: number) => (degrees < 360 ? [[0, 0] as Vec2, ...round(size), [0, 0] as Vec2] : round(size));
  const arcEnd = (size: number): Handle[] => (!span || degrees === 360 ? [] : [{
    label: "arc", at: polar(size, degrees), control: span, valueAt: (to) => (Math.round(degreesOf(to)) + 360) % 360,
  }]);

  if (shape === "circle") return figure([slice(first)], [radius(0, 0), ...arcEnd(first)]);
  if (shape === "sphere") return figure([arc(first), flat(slice(first))], [radius(0, 0)]);
  if (shape === "hemisphere") return figure([arc(first, 0, 180), flat(slice(first))], [radius(0, 0)]);
  if (shape === "edge") return figure([[[-first, 0], [first, 0]]], [handle(0, [first, 0], ([x]) => Math.abs(x))]);
  if (shape === "ring") return figure([round(first), round(second)], [radius(0, -45), radius(1, 0), ...arcEnd(second)]);
  if (shape === "sector" || shape === "cone") {
    const base = shape === "cone" ? second : 0;
    const [x, y] = polar(third || Math.max(sheet.units(90), second - base), 90 - first);
    const edges = [1, -1].map((side) => [[side * base, 0], [side * (base + x), y]]);
    const opening = handle(0, [base + x, y], ([u, v]) => Math.round(Math.abs(turn(90, degreesOf([u - base, v])))));
    if (shape === "sector") return figure([...edges, arc(second, 90 - first, 90 + first)], [opening, radius(1, 90)]);
    const rim = round(base + x).map(([u, z]) => [u, y, z]);
    const length = third > 0 ? [handle(2, [-base - x, y], ([u, v]) => Math.hypot(u + base, v))] : [];
    return figure([...edges, flat(round(base)), rim], [opening, radius(1, 0), ...length]);
  }
  const corners = [[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]].map(([x, y]) => [x * first, y * second]);
  const faces = [third, -third].map((z) => corners.map((corner) => [...corner, z]));
  const corner: Handle = {
    label: "width and height", at: corners[0], control,
    valueAt: (point) => [...point.map((part) => tidy(Math.abs(part), sheet)), ...measures.slice(2)],
  };
  return figure([...faces, ...corners.map((_, index) => faces.map((face) => face[index]))], [corner]);
}

function directionFigure(control: Control, sheet: Sheet): Figure {
  const [least, most] = boundsOf(control.value);
  const [middle, spread] = [(least + most) / 2, Math.min(180, (most - least) / 2)];
  const [short, long] = [sheet.units(64), sheet.units(96)];
  const around = (base: number, half: number) => withBounds(control.value, base - half, base + half);
  return {
    sheet, tone: "direction",
    lines: [[[0, 0], polar(long, middle)], [[0, 0], ...arc(short, middle - spread, middle + spread), [0, 0]]],
    handles: [
      {
        label: "direction", at: polar(long, middle), control,
        valueAt: (point) => around((Math.round(degreesOf(point)) + 360) % 360, (most - least) / 2),
      },
      {
        label: "spread", at: polar(short, middle - spread), control,
        valueAt: (point) => around(middle, Math.round(Math.abs(turn(middle, degreesOf(point))))),
      },
    ],
  };
}

/** For an orbit's radius, unless that follows a curve. */
function orbitFigure(control: Control, sheet: Sheet): Figure {
  const value = control.value as Record<string, Json>;
  const ends = value.keys ? [] : value.start === undefined ? [""] : ["start", "end"];
  const handles = ends.map((end, index): Handle => {
    const random = end ? value[end] : value;
    const [least, most] = boundsOf(random);
    return {
      label: `${end} radius`.trim(), at: polar(Math.max(0, (least + most) / 2), -45 * index), control,
      valueAt(point) {
        const [radius, half] = [tidy(Math.hypot(...point), sheet), (most - least) / 2];
        const next = withBounds(random, radius - half, radius + half);
        return end ? { ...value, [end]: next } : next;
      },
    };
  });
  return { sheet, tone: "shape", lines: handles.map(({ at }) => arc(Math.hypot(...at))), handles };
}

/** For a list whose entries each have a position. */
function pointsFigure(control: Control, sheet: Sheet): Figure {
  const entries = (control.value ?? []) as Record<string, Json>[];
  const handles = entries.map((entry, index): Handle => {
    const at = numbersOf(entry.position ?? [0, 0, 0]);
    const valueAt = (to: Vec2) => entries.with(index, { ...entry, position: moved(at, to, sheet) });
    return { label: `${control.label} ${index + 1}`, at, control, valueAt };
  });
  return { sheet, tone: "shape", lines: [], handles };
}

/** For a turn about z. It shows once the shape is turned. */
function turnFigure(control: Control, sheet: Sheet): Figure {
  const [x, y, z = 0] = numbersOf(control.value);
  const at = polar(sheet.units(130), 90 + z);
  const valueAt = (point: Vec2) => [x, y, Math.round(turn(90, degreesOf(point)))];
  return { sheet, tone: "direction", lines: [[[0, 0], at]], handles: [{ label: "rotation", at, control, valueAt }] };
}

/** From a shape's measures to its emitter's axes. */
function poseOf(scale: number[], [x = 0, y = 0, z = 0]: number[], facesAway: boolean) {
  return ([across, upward, deep]: Vec3) => {
    const point = (facesAway ? [across, deep, -upward] : [across, upward, deep])
      .map((part, i) => part * (scale[i] ?? 1));
    return turned(turned(turned(point as Vec3, 1, 2, x), 0, 1, z), 2, 0, y);
  };
}

function figuresOf(emitter: EmitterControls, projection: Projection, place: Vec3): Figure[] {
  const find = (key: string) => emitter.controls.find((control) => control.key === key && control.value !== null);
  const [position, measures, angle, radius] = ["position", "shapeParams", "angle", "radius"].map(find);
  const offset = numbersOf(position?.value);
  const origin = place.map((part, axis) => part + (offset[axis] ?? 0)) as Vec3;
  const sheet = new Sheet(projection, origin, emitter.shapeAxes);
  const figures: Figure[] = [];
  const motion = find("motion")?.value;
  if (motion === "polar" || motion === 1) {
    if (radius) figures.push(orbitFigure(radius, sheet));
  } else {
    const shape = textOf(find("shape")?.value) || "rectangle";
    const rotation = find("shapeRotation");
    const [scale, angles] = [find("shapeScale"), rotation].map((control) => numbersOf(control?.value));
    const pose = poseOf(scale, angles, emitter.facesAway && ["sphere", "hemisphere", "cone"].includes(shape));
    const posed = new Sheet(projection, origin, emitter.shapeAxes, pose);
    if (measures) figures.push(shapeFigure(shape, measures, posed, find("arc")));
    if (rotation && angles[2] && !angles[0] && !angles[1]) figures.push(turnFigure(rotation, sheet));
    if (angle) figures.push(directionFigure(angle, new Sheet(projection, origin, emitter.launchAxes)));
    for (const list of emitter.controls) {
      if (list.entry.some(({ key }) => key === "position")) figures.push(pointsFigure(list, sheet));
    }
  }
  if (position && offset.some((part) => part !== 0)) {
    const whole = new Sheet(projection, place, emitter.shapeAxes);
    const valueAt = (point: Vec2) => moved(offset, point, whole);
    const handles = [{ label: "position", at: offset, control: position, valueAt }];
    figures.push({ sheet: whole, tone: "shape", lines: [], handles });
  }
  return figures;
}

export function Handles({ bench, projection }: { bench: Bench; projection: Projection }): JSX.Element | null {
  const emitter = bench.emitter.value;
  if (!emitter) return null;
  const drag = (event: PointerEvent, sheet: Sheet, handle: Handle) => {
    let { control } = handle;
    follow(event, (pixel, gesture) => {
      const point = sheet.fromPane(pixel);
      if (!point.every(Number.isFinite)) return;
      const value = handle.valueAt(point);
      change(bench.editing, control, value, gesture);
      control = { ...control, value };
    });
  };
  return (
    <g>
      {figuresOf(emitter, projection, bench.playback.place.value).map(({ sheet, tone, lines, handles }, index) => (
        <g key={index} class={tone}>
          {lines.map((line, at) => <polyline key={at} points={line.map((point) => sheet.toPane(point)).join(" ")} />)}
          {handles.filter(({ control }) => !control.locked).map((handle) => {
            const [x, y] = sheet.toPane(handle.at);
            return (
              <circle
                key={handle.label} class="handle" cx={x} cy={y} r="5" aria-label={`Handle: ${handle.label}`}
                onPointerDown={(event) => drag(event, sheet, handle)}
              >
                <title>{handle.label}</title>
              </circle>
            );
          })}
        </g>
      ))}
    </g>
  );
}
