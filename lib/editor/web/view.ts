// How the user looks at an asset. None of it changes the asset; it is kept in the sidecar.
import type { Camera, Vec2, Vec3 } from "./protocol";

export interface View {
  center: Vec2;
  /** 0 until the camera has been placed. */
  zoom: number;
  /** In degrees; both 0 from the front. */
  yaw: number;
  pitch: number;
  /** "#rrggbb" or "checked". */
  background: string;
  grid: boolean;
  handles: boolean;
  overdraw: boolean;
  /** "", "landscape" or "portrait". */
  phone: string;
  /** Empty for the project's. */
  target: string;
  profile: string;
  /** "", "saved", "baseline" or a target. */
  beside: string;
  /** "free", "relative" or "grouped"; empty for the file's. */
  positionType: string;
  movesParent: boolean;
  path: Vec3[];
  pathSeconds: number;
}

export const kUsualView: View = {
  center: [0, 0], zoom: 0, yaw: 0, pitch: 0, background: "#101218", grid: true, handles: true, overdraw: false,
  phone: "", target: "", profile: "", beside: "", positionType: "", movesParent: false, path: [], pathSeconds: 3,
};

/** A sidecar is anyone's to edit, so a member counts only if it has the usual one's type. */
export function viewFrom(stored: unknown): View {
  const isPoint = (value: unknown, size: number) =>
    Array.isArray(value) && value.length === size && value.every((each) => Number.isFinite(each));
  const fits = ([key, value]: [string, unknown]) => {
    if (key === "center") return isPoint(value, 2);
    if (key === "path") return Array.isArray(value) && value.every((point) => isPoint(point, 3));
    return typeof value === typeof kUsualView[key as keyof View];
  };
  return { ...kUsualView, ...Object.fromEntries(Object.entries(stored ?? {}).filter(fits)) };
}

export const kRadians = Math.PI / 180;

/** With the axes of `render::Camera`. */
export function cameraOf({ center, zoom, yaw, pitch }: View): Camera {
  const [sine, cosine, lean] = [Math.sin(yaw * kRadians), Math.cos(yaw * kRadians), Math.sin(pitch * kRadians)];
  return { right: [cosine, 0, -sine], up: [-lean * sine, Math.cos(pitch * kRadians), -lean * cosine], center, zoom };
}

/** The view that shows in a pane of this size what a survey's camera shows. */
export function fitted({ right, up, center, zoom }: Camera, size: Vec2): Partial<View> {
  const degrees = (radians: number) => Math.round(radians / kRadians);
  return {
    center,
    zoom: (zoom * 0.82 * Math.min(...size)) / 512,
    yaw: degrees(Math.atan2(-right[2], right[0])),
    pitch: degrees(Math.acos(up[1])),
  };
}

/** Between the stage and the CSS pixels of a pane. */
export class Projection {
  constructor(readonly camera: Camera, readonly size: Vec2) {}

  toPane(point: Vec3): Vec2 {
    const { right, up, center, zoom } = this.camera;
    const along = (axis: Vec3) => axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];
    return [this.size[0] / 2 + (along(right) - center[0]) * zoom, this.size[1] / 2 - (along(up) - center[1]) * zoom];
  }

  /** The point under a pixel, on the plane through the origin that faces the camera. */
  toStage([x, y]: Vec2): Vec3 {
    const { right, up, center, zoom } = this.camera;
    const across = center[0] + (x - this.size[0] / 2) / zoom;
    const upward = center[1] - (y - this.size[1] / 2) / zoom;
    return right.map((part, axis) => part * across + up[axis] * upward) as Vec3;
  }
}
