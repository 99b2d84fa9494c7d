// The middle of the editor: the panes, the tools above them, and the transport below.
import { useComputed, useSignal, useSignalEffect, type Signal } from "@preact/signals";
import {
  Dices, Flame, Grid3x3, Image, Maximize, MousePointer2, Pause, Play, Rotate3d, RotateCcw, Route, StepBack,
  StepForward, Zap,
} from "lucide-preact";
import type { JSX } from "preact";

import { kPositionTypes, type Bench } from "../bench";
import { attempt } from "../notices";
import { IconButton, Segments } from "../controls/widgets";
import { Labelled, Menu, useKeys } from "../parts";
import type { Vec2, Vec3 } from "../protocol";
import { fitted, kUsualView } from "../view";
import { PaneView, phoneSize } from "./pane";
import "./preview.css";
import { kHeatColors } from "./renderer";

const kBackgrounds = {
  Dark: kUsualView.background, Black: "#000000", Grey: "#70747c", Light: "#d8dbe0", Sky: "#5d9fd6", Checked: "checked",
};

/** Each gives the point at an angle, for a size of 1. */
const kPaths: Record<string, (angle: number) => Vec2> = {
  Line: (angle) => [Math.cos(angle), 0],
  Circle: (angle) => [0.7 * Math.cos(angle), 0.7 * Math.sin(angle)],
  Eight: (angle) => [Math.cos(angle), Math.sin(2 * angle) / 2],
};

function fit(bench: Bench, size: Vec2): void {
  const phone = phoneSize(bench);
  const camera = bench.survey.value?.camera;
  if (phone) bench.look({ center: [0, 0], zoom: 0.86 * Math.min(size[0] / phone[0], size[1] / phone[1]) });
  else bench.look(camera ? fitted(camera, size) : { center: [0, 0], zoom: 1 });
}

function showScreenshot(bench: Bench, file: File | undefined): void {
  if (!file) return;
  void attempt(async () => {
    bench.screenshot.value = await createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is no picture that this browser reads.`);
    });
  });
}

function BackdropMenu({ bench, size }: { bench: Bench; size: Signal<Vec2> }): JSX.Element {
  const { background, phone } = bench.view.value;
  const choosePhone = (choice: string) => {
    bench.look({ phone: choice });
    fit(bench, size.value);
  };
  return (
    <Menu label="Backdrop" icon={Image}>
      <Labelled label="Background">
        <div class="line">
          {Object.entries(kBackgrounds).map(([name, color]) => (
            <button
              key={name} class={`backdrop-swatch ${color === "checked" ? color : ""}`} aria-label={name} title={name}
              aria-pressed={background === color} style={{ backgroundColor: color }}
              onClick={() => bench.look({ background: color })}
            />
          ))}
          <input
            type="color" aria-label="Any background colour" value={background.startsWith("#") ? background : "#686868"}
            onInput={(event) => bench.look({ background: event.currentTarget.value })}
          />
        </div>
      </Labelled>
      <Labelled label="Screenshot of the game" hint="Or drop one on the preview.">
        <div class="line">
          <input
            type="file" accept="image/*" class="grow" aria-label="Screenshot of the game"
            onChange={(event) => showScreenshot(bench, event.currentTarget.files?.[0])}
          />
          {bench.screenshot.value && <button onClick={() => (bench.screenshot.value = undefined)}>Remove</button>}
        </div>
      </Labelled>
      <Labelled label="Device frame">
        <Segments
          options={[["", "None"], ["landscape", "Landscape"], ["portrait", "Portrait"]]} value={phone}
          onChange={choosePhone}
        />
      </Labelled>
      <button onClick={() => void attempt(() => bench.keepView())}>Keep this view with the file</button>
    </Menu>
  );
}

function MotionMenu({ bench, size, drawsPath }: { bench: Bench; size: Signal<Vec2>; drawsPath: Signal<boolean> }) {
  const { path, pathSeconds, movesParent, zoom } = bench.view.value;
  const runAlong = (pointAt: (angle: number) => Vec2) => {
    const reach = (0.32 * Math.min(...size.value)) / zoom;
    const points = Array.from({ length: 48 }, (_, step) => [...pointAt((step * Math.PI) / 24), 0]);
    bench.look({ path: points.map((point) => point.map((part) => Number((part * reach).toFixed(2))) as Vec3) });
  };
  const standStill = () => {
    bench.look({ path: [] });
    bench.playback.act("move", [0, 0, 0]);
  };
  return (
    <Menu label="Motion" icon={Route} active={path.length > 0}>
      {(close) => (
        <>
          <Labelled label="Run the emitter along">
            <div class="line">
              {Object.entries(kPaths).map(([name, pointAt]) =>
                <button key={name} class="grow" onClick={() => runAlong(pointAt)}>{name}</button>)}
              <button class="grow" onClick={() => { drawsPath.value = true; close(); }}>Draw…</button>
            </div>
          </Labelled>
          <Labelled label={`One round takes ${pathSeconds} s`}>
            <input
              type="range" min="0.5" max="10" step="0.5" value={pathSeconds} aria-label="Seconds a round"
              onInput={(event) => bench.look({ pathSeconds: event.currentTarget.valueAsNumber })}
            />
          </Labelled>
          <Labelled
            label="Position type"
            hint="Free particles stay behind, relative ones follow the parent, and grouped ones follow either."
          >
            <Segments
              options={kPositionTypes.map((type) => [type, type[0].toUpperCase() + type.slice(1)])}
              value={bench.positionType.value} onChange={(positionType) => bench.look({ positionType })}
            />
          </Labelled>
          <Labelled label="What moves">
            <Segments
              options={[[false, "The emitter"], [true, "Its parent"]]} value={movesParent}
              onChange={(choice) => bench.look({ movesParent: choice })}
            />
          </Labelled>
          <button onClick={standStill}>Back to the origin</button>
        </>
      )}
    </Menu>
  );
}

function Tools({ bench, size, drawsPath }: { bench: Bench; size: Signal<Vec2>; drawsPath: Signal<boolean> }) {
  const view = bench.view.value;
  const { kind } = bench.asset;
  const isTurned = view.yaw !== 0 || view.pitch !== 0;
  const toggle = (key: "grid" | "handles" | "overdraw") => ({
    pressed: view[key], onClick: () => bench.look({ [key]: !view[key] }),
  });
  return (
    <div class="tools line" role="toolbar" aria-label="Preview tools">
      <BackdropMenu bench={bench} size={size} />
      {kind === "effect" && <MotionMenu bench={bench} size={size} drawsPath={drawsPath} />}
      {kind === "effect" && <IconButton label="Handles" icon={MousePointer2} {...toggle("handles")} />}
      <IconButton label="Grid" icon={Grid3x3} {...toggle("grid")} />
      {kind !== "shader" && <IconButton label="Overdraw" icon={Flame} {...toggle("overdraw")} />}
      {kind === "effect" && (
        <IconButton
          label="Look from an angle" tip="Look from an angle (drag with the right button to orbit)" icon={Rotate3d}
          pressed={isTurned} onClick={() => bench.look(isTurned ? { yaw: 0, pitch: 0 } : { yaw: 30, pitch: 20 })}
        />
      )}
      <span class="grow" />
      <select
        aria-label="Side by side" value={view.beside}
        onChange={(event) => bench.look({ beside: event.currentTarget.value })}
      >
        <option value="">Side by side: off</option>
        <option value="saved">Saved version</option>
        {kind === "effect" && <option value="baseline" disabled={!bench.draft.hasBaseline.value}>Baseline</option>}
        {kind === "effect" && (
          <optgroup label="Another engine">
            {bench.project.targets.map((target) => <option key={target} value={target}>{target}</option>)}
          </optgroup>
        )}
      </select>
      <button class="zoom" title="One pixel to a unit" onClick={() => bench.look({ zoom: 1 })}>
        {Math.round(100 * (view.zoom || 1))}%
      </button>
      <IconButton label="Fit" tip="Fit (F)" icon={Maximize} onClick={() => fit(bench, size.value)} />
    </div>
  );
}

function Transport({ bench }: { bench: Bench }): JSX.Element {
  const { playback, seed } = bench;
  const { playing, frame, speed } = playback;
  const facts = playback.feeds[0].facts;
  const poke = useComputed(() => (facts.value?.pokesAtPlace ? "" : facts.value?.poke)).value;
  const shown = useComputed(() => (playing.value ? playback.readout.value.frame : frame.value));
  const clock = useComputed(() => `${(shown.value / playback.fps.value).toFixed(2)} s`);
  const playOrPause = () => (playing.value = !playing.value);
  const step = (frames: number) => () => playback.seek(frame.value + frames);
  const trigger = () => poke && playback.act("poke");
  const restart = () => playback.restart();
  useKeys({ " ": playOrPause, ",": step(-1), ".": step(1), r: restart, t: trigger });
  return (
    <div class="transport line" role="toolbar" aria-label="Transport">
      <IconButton label="Restart" tip="Restart (R)" icon={RotateCcw} onClick={restart} />
      <IconButton label="Step back" tip="Step back (,)" icon={StepBack} onClick={step(-1)} />
      <button class="primary play" aria-label={playing.value ? "Pause" : "Play"} title="Space" onClick={playOrPause}>
        {playing.value ? <Pause /> : <Play />}
      </button>
      <IconButton label="Step forward" tip="Step forward (.)" icon={StepForward} onClick={step(1)} />
      <span class="clock"><b>{clock}</b><span class="quiet">frame <span data-testid="frame">{shown}</span></span></span>
      <span class="grow" />
      {poke && <button title="T" onClick={trigger}><Zap />{poke}</button>}
      {bench.asset.kind !== "shader" && (
        <button
          title="Only tries another take. The file keeps its seed."
          onClick={() => (seed.value = 1 + Math.floor(Math.random() * 9999))}
        >
          <Dices />{seed.value === undefined ? "Another seed" : `Seed ${seed.value}`}
        </button>
      )}
      {seed.value !== undefined && <button onClick={() => (seed.value = undefined)}>Own seed</button>}
      <select
        aria-label="Speed of play" value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {[0.1, 0.25, 0.5, 1, 2, 4].map((factor) => <option key={factor} value={factor}>{factor}×</option>)}
      </select>
    </div>
  );
}

function titlesOf(bench: Bench): string[] {
  const { beside, target } = bench.view.value;
  if (beside === "") return [""];
  if (beside === "baseline") return ["Now", "Baseline"];
  if (beside === "saved") return bench.draft.conflict.value ? ["Yours", "On the disk"] : ["Now", "Saved"];
  return [target || bench.asset.target, beside];
}

export function Preview({ bench }: { bench: Bench }): JSX.Element {
  const size = useSignal<Vec2>([0, 0]);
  const drawsPath = useSignal(false);
  const facts = bench.playback.feeds[0].facts;
  const hint = useComputed(() => {
    if (drawsPath.value) return "Draw the emitter's path";
    return facts.value?.pokesAtPlace ? `Click to ${facts.value.poke.toLowerCase()}` : "";
  }).value;
  useSignalEffect(() => {
    if (bench.view.value.zoom <= 0 && size.value[0] > 0 && bench.survey.value) fit(bench, size.value);
  });
  useKeys({ f: () => fit(bench, size.value) });
  const onDrop = (event: DragEvent) => showScreenshot(bench, event.dataTransfer?.files[0]);
  return (
    <section class="preview" aria-label="Stage">
      <Tools bench={bench} size={size} drawsPath={drawsPath} />
      <div class="panes" onDrop={onDrop}>
        {titlesOf(bench).map((title, index) =>
          <PaneView key={index} bench={bench} index={index} title={title} size={size} drawsPath={drawsPath} />)}
        {hint && <span class="badge hint">{hint}</span>}
        {bench.view.value.overdraw && (
          <div class="badge legend" aria-label="Quads on a pixel">
            {kHeatColors.map((color, index) => <span key={color} style={{ borderColor: color }}>{2 ** index}×</span>)}
          </div>
        )}
      </div>
      <Transport bench={bench} />
    </section>
  );
}
