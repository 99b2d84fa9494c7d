// One picture of the stage, with what is drawn over it and what the pointer does in it.
import { effect, useComputed, useSignal, type Signal } from "@preact/signals";
import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { wordsOf } from "../api";
import type { Bench } from "../bench";
import { amountOf } from "../gate";
import type { Vec2, Vec3 } from "../protocol";
import { Projection, cameraOf } from "../view";
import { Handles } from "./handles";
import type { Feed, Playback } from "./playback";
import { follow, pixelOf } from "./pointer";
import { Renderer, type Backdrop } from "./renderer";

/** The device's screen in units, as the view holds it. */
export function phoneSize(bench: Bench): Vec2 | undefined {
  const { phone, profile } = bench.view.value;
  const device = bench.project.profiles.find(({ name }) => name === (profile || bench.project.profile));
  const [short, long] = (device?.screen ?? [1280, 720]).toSorted((a, b) => a - b);
  return phone === "" ? undefined : phone === "portrait" ? [short, long] : [long, short];
}

/** A round number of units that is some 60 pixels long. */
function gridStep(zoom: number): number {
  const power = 10 ** Math.floor(Math.log10(40 / zoom));
  return power * ([1, 2, 5].find((factor) => factor * power * zoom >= 40) ?? 10);
}

function backdropOf(bench: Bench): Backdrop {
  const { background, grid, overdraw, zoom, yaw, pitch } = bench.view.value;
  const image = bench.screenshot.value;
  const phone = phoneSize(bench);
  const scale = image && phone ? Math.min(phone[0] / image.width, phone[1] / image.height) : 1;
  return {
    background, overdraw,
    grid: grid && yaw === 0 && pitch === 0 ? gridStep(zoom || 1) : 0,
    screenshot: image && { image, size: [image.width * scale, image.height * scale] },
  };
}

function Picture({ bench, feed, size, fault }: {
  bench: Bench; feed: Feed; size: Signal<Vec2>; fault: Signal<string>;
}): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  const restorations = useSignal(0);
  useEffect(() => {
    const canvas = ref.current!;
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) {
      fault.value = "This browser gives the page no WebGL 2, so nothing can be drawn.";
      return undefined;
    }
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { once: true });
    canvas.addEventListener("webglcontextrestored", () => ++restorations.value, { once: true });
    const renderer = new Renderer(gl);
    return effect(() => {
      const [width, height] = size.value.map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const camera = cameraOf(bench.view.value);
      const drawable = camera.zoom > 0 ? feed.drawable.value : undefined;
      const pane = { width, height, camera: { ...camera, zoom: (camera.zoom || 1) * devicePixelRatio } };
      try {
        renderer.draw(drawable, pane, backdropOf(bench), (emitter) => bench.isShown(emitter));
        fault.value = "";
      } catch (error) {
        fault.value = wordsOf(error);
      }
    });
  }, [bench, feed, restorations.value]);
  return <canvas ref={ref} />;
}

function Phone({ size, projection }: { size: Vec2; projection: Projection }): JSX.Element {
  const { center, zoom } = projection.camera;
  const [width, height] = size.map((side) => side * zoom);
  const x = projection.size[0] / 2 - center[0] * zoom - width / 2;
  const y = projection.size[1] / 2 + center[1] * zoom - height / 2;
  const rim = Math.min(width, height) / 32;
  return (
    <g class="phone">
      <path fill-rule="evenodd" d={`M0 0H${projection.size[0]}V${projection.size[1]}H0Z M${x} ${y}h${width}v${height}`
        + `h${-width}Z`} />
      <rect x={x - rim / 2} y={y - rim / 2} width={width + rim} height={height + rim} rx={2 * rim} stroke-width={rim} />
      <rect class="edge" x={x - rim} y={y - rim} width={width + 2 * rim} height={height + 2 * rim} rx={2.5 * rim} />
    </g>
  );
}

/** Shows how an orbited camera is turned. */
function Ground({ projection }: { projection: Projection }): JSX.Element {
  const step = gridStep(projection.camera.zoom);
  const line = (from: Vec3, to: Vec3) => `M${projection.toPane(from).join(" ")}L${projection.toPane(to).join(" ")}`;
  const lines = Array.from({ length: 9 }, (_, index) => (index - 4) * step)
    .map((at) => line([at, 0, -4 * step], [at, 0, 4 * step]) + line([-4 * step, 0, at], [4 * step, 0, at]));
  return <path class="ground" d={lines.join("")} />;
}

function Overlay({ bench, projection, isMain }: { bench: Bench; projection: Projection; isMain: boolean }) {
  const { playback } = bench;
  const { grid, handles, yaw, pitch, path } = bench.view.value;
  const movable = useComputed(() => playback.feeds[0].facts.value?.movable).value;
  const phone = phoneSize(bench);
  const [x, y] = projection.toPane(playback.place.value);
  const hasHandles = isMain && handles && movable && path.length === 0;
  return (
    <svg>
      {grid && (yaw !== 0 || pitch !== 0) && <Ground projection={projection} />}
      {phone && <Phone size={phone} projection={projection} />}
      {handles && <polygon class="path" points={path.map((point) => projection.toPane(point)).join(" ")} />}
      {hasHandles && (
        <g
          class="origin" transform={`translate(${x} ${y})`} aria-label="Move the emitter"
          onPointerDown={(event) => follow(event, (pixel) => playback.act("move", projection.toStage(pixel)))}
        >
          <title>Drag to move the emitter. This is not saved.</title>
          <circle r="13" />
          <path d="M-7 0H7M0 -7V7" />
        </g>
      )}
      {hasHandles && <Handles bench={bench} projection={projection} />}
    </svg>
  );
}

function Readings({ playback, index }: { playback: Playback; index: number }): JSX.Element {
  return (
    <dl class="readings">
      {playback.readout.value.meters[index]?.map((meter) => (
        <div key={meter.name} class={meter.value > (meter.limit ?? Infinity) ? "over" : ""}>
          <dt>{meter.name}</dt>
          <dd>{amountOf(meter)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PaneView({ bench, index, title, size, drawsPath }: {
  bench: Bench; index: number; title: string; size: Signal<Vec2>; drawsPath: Signal<boolean>;
}): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const drawingFault = useSignal("");
  const feed = bench.playback.feeds[index];
  const view = bench.view.value;
  const projection = new Projection(cameraOf(view), size.value);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) size.value = [contentRect.width, contentRect.height];
    });
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, [size]);

  const onPointerDown = (event: PointerEvent) => {
    const start = pixelOf(event);
    const away = (pixel: Vec2) => [pixel[0] - start[0], pixel[1] - start[1]];
    if (drawsPath.value) {
      const path: Vec3[] = [];
      follow(event, (pixel) => {
        path.push(projection.toStage(pixel).map((part) => Number(part.toPrecision(4))) as Vec3);
        bench.look({ path: path.filter((_, at) => at % Math.ceil(path.length / 64) === 0) });
      }, () => (drawsPath.value = false));
    } else if ((event.button === 2 || event.altKey) && bench.asset.kind === "effect") {
      follow(event, (pixel) => {
        const [x, y] = away(pixel);
        bench.look({ yaw: view.yaw - x / 2, pitch: Math.max(-90, Math.min(90, view.pitch + y / 2)) });
      });
    } else {
      follow(event, (pixel) => {
        const [x, y] = away(pixel);
        bench.look({ center: [view.center[0] - x / view.zoom, view.center[1] + y / view.zoom] });
      }, (moved) => {
        if (!moved && feed.facts.value?.pokesAtPlace) bench.playback.act("poke", projection.toStage(start));
      });
    }
  };

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const { zoom: before, center } = bench.view.value;
    const zoom = Math.min(1e4, Math.max(0.01, before * Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 400)));
    const [x, y] = pixelOf(event).map((part, axis) => (part - size.value[axis] / 2) * (1 / before - 1 / zoom));
    if (before > 0) bench.look({ zoom, center: [center[0] + x, center[1] - y] });
  };

  const fault = feed.fault.value || drawingFault.value;
  return (
    <div
      ref={ref} class={`pane${drawsPath.value ? " drawing" : ""}`} role="figure" aria-label={title || "Preview"}
      onPointerDown={onPointerDown} onWheel={onWheel} onContextMenu={(event) => event.preventDefault()}
    >
      <Picture bench={bench} feed={feed} size={size} fault={drawingFault} />
      {view.zoom > 0 && <Overlay bench={bench} projection={projection} isMain={index === 0} />}
      {title && <span class="badge title">{title}</span>}
      <Readings playback={bench.playback} index={index} />
      {fault && <p class="fault" role="alert"><TriangleAlert /><b>This does not play</b>{fault}</p>}
    </div>
  );
}
