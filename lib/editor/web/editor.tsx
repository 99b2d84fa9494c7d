// The screen of one open asset: the gate on the left, the preview and its timeline in the middle, and the controls
// on the right.
import { useComputed, useSignal } from "@preact/signals";
import {
  ChevronLeft, Copy, FileOutput, Film, GitMerge, Redo2, Save, Share, ShieldCheck, TriangleAlert, Undo2,
} from "lucide-preact";
import type { JSX } from "preact";

import { call } from "./api";
import type { Bench } from "./bench";
import { Inspector } from "./controls/inspector";
import { Timeline } from "./controls/timeline";
import { ExportPlist, NewEffect, WriteAnimation, tellOutcome } from "./dialogs";
import type { Resolution } from "./draft";
import { Gate } from "./gate";
import { attempt } from "./notices";
import { IconButton, Segments } from "./controls/widgets";
import { Menu, ThemeButton, useKeys } from "./parts";
import { Preview } from "./preview/preview";
import { addressOf, folderOf, nameOf } from "./project";
import type { Finding } from "./protocol";

const kNoFindings: Finding[] = [];

function TargetChoice({ bench }: { bench: Bench }): JSX.Element {
  const own = bench.asset.target;
  const chosen = useComputed(() => bench.view.value.target).value;
  return (
    <label class="line quiet">
      Plays as
      <select aria-label="Target" value={chosen}
        onChange={(event) => bench.look({ target: event.currentTarget.value })}>
        {bench.project.targets.map((name) => <option key={name} value={name === own ? "" : name}>{name}</option>)}
      </select>
    </label>
  );
}

/** A baseline and an export are made of the file, so they save it first. */
function Products({ bench }: { bench: Bench }): JSX.Element {
  const { draft, asset } = bench;
  const dialog = useSignal("");
  const onClose = () => void (dialog.value = "");
  const saveAnd = (verb: string) => (draft.unsaved.value ? `Save and ${verb.toLowerCase()}` : verb);
  const record = async () => {
    await bench.save();
    tellOutcome(await call("record", { id: asset.id }), "The baseline is up to date.");
  };
  const exportPlist = async () => (await bench.save()) && (dialog.value = "plist");
  return (
    <>
      <Menu label="Export" icon={Share}>
        {(close) => (
          <div class="drop-items" onClick={close}>
            <button onClick={() => void attempt(record)}><ShieldCheck />{saveAnd("Record")} the baseline</button>
            {asset.kind === "effect" && (
              <>
                <button onClick={() => void attempt(exportPlist)}><FileOutput />{saveAnd("Export")} as plist…</button>
                <button onClick={() => (dialog.value = "copy")}><Copy />Save a copy…</button>
              </>
            )}
            <button onClick={() => (dialog.value = "animation")}><Film />Write an animation…</button>
          </div>
        )}
      </Menu>
      {dialog.value === "plist" && <ExportPlist bench={bench} onClose={onClose} />}
      {dialog.value === "copy" && <NewEffect project={bench.project} copy={draft.take.value} onClose={onClose} />}
      {dialog.value === "animation" && <WriteAnimation bench={bench} onClose={onClose} />}
    </>
  );
}

function TopBar({ bench }: { bench: Bench }): JSX.Element {
  const { draft, asset } = bench;
  const format = useComputed(() => draft.panel.value?.format).value;
  const [undo, redo] = [-1, 1].map((steps) => () => draft.travel(steps));
  const save = () => void attempt(() => bench.save());
  useKeys({ "ctrl+z": undo, "ctrl+shift+z": redo, "ctrl+y": redo, "ctrl+s": save });
  const needsSaving = draft.unsaved.value || draft.trouble.value !== "";
  return (
    <header class="bar line">
      <a class="back line" href={addressOf("")}><ChevronLeft />Library</a>
      <h1 class="cut" title={asset.id}>
        {folderOf(asset.id) && <span class="quiet">{folderOf(asset.id)}/</span>}{nameOf(asset.id)}
      </h1>
      {format && <span class="chip">{format}</span>}
      {draft.unsaved.value && <span class="chip unsaved">Unsaved</span>}
      <span class="grow" />
      {asset.kind !== "shader" && <TargetChoice bench={bench} />}
      <span class="line tight">
        <IconButton label="Undo" tip="Undo (Ctrl+Z)" icon={Undo2} disabled={!draft.canUndo.value} onClick={undo} />
        <IconButton label="Redo" tip="Redo (Ctrl+Y)" icon={Redo2} disabled={!draft.canRedo.value} onClick={redo} />
        <ThemeButton />
      </span>
      <Products bench={bench} />
      <button class={needsSaving ? "primary" : ""} title="Ctrl+S" disabled={!needsSaving} onClick={save}>
        <Save />Save
      </button>
    </header>
  );
}

function Warnings({ bench }: { bench: Bench }): JSX.Element | null {
  const { draft } = bench;
  const choose = (choice: Resolution) => () => void attempt(() => draft.resolve(choice));
  if (draft.trouble.value) return <div class="banner line" role="alert"><TriangleAlert />{draft.trouble}</div>;
  if (draft.conflict.value === undefined) return null;
  return (
    <div class="banner line" role="alert">
      <TriangleAlert />
      <span class="grow">
        <b>The file has changed outside, and you have unsaved edits.</b> The version that gives way is kept as a copy.
        {!draft.canMerge && " They cannot be merged, after a fix of the text or an undo past a save."}
      </span>
      <button onClick={() => bench.look({ beside: "saved" })}>Compare</button>
      <button onClick={choose("theirs")}>Take theirs</button>
      {/* That would also take back all else that has changed in a prefab. */}
      {!(draft.isPart && draft.canMerge) && <button onClick={choose("mine")}>Keep mine</button>}
      {draft.canMerge && (
        <button class="primary" onClick={choose("both")}><GitMerge />Put my edits on theirs</button>
      )}
    </div>
  );
}

function Tracks({ bench }: { bench: Bench }): JSX.Element | null {
  const { draft, playback } = bench;
  const hidden = useComputed(() => draft.state.value.hidden).value;
  const soloed = useComputed(() => draft.state.value.soloed).value;
  const panel = draft.panel.value;
  if (!panel) return null;
  return (
    <div class="tracks" style={{ "--rows": Math.min(6, panel.emitters.length) }}>
      <Timeline
        panel={panel} seconds={playback.frames.value / playback.fps.value} time={playback.time}
        selected={bench.emitter.value?.id ?? ""} hidden={hidden} soloed={soloed}
        series={bench.survey.value?.series ?? []} findings={bench.findings.value ?? kNoFindings}
        editing={bench.editing} onSelect={(id) => (bench.selection.value = id)}
        onHide={(id) => bench.toggle("hidden", id)}
        onSolo={(id) => bench.toggle("soloed", id)} onSeek={(seconds) => playback.seek(seconds * playback.fps.value)}
      />
    </div>
  );
}

function Controls({ bench }: { bench: Bench }): JSX.Element {
  const panel = bench.draft.panel.value;
  const emitter = bench.emitter.value;
  const controls = emitter?.controls ?? panel?.controls ?? [];
  return (
    <aside class="side" aria-label="Controls">
      {panel && panel.controls.length > 0 && panel.emitters.length > 0 && (
        <Segments
          options={[["", <span class="cut">Emitter{emitter && `: ${emitter.id}`}</span>], [null, "Whole effect"]]}
          value={emitter ? "" : null} onChange={(choice) => (bench.selection.value = choice)}
        />
      )}
      {controls.length > 0 && (
        <Inspector
          controls={controls} emitter={emitter?.id ?? ""} findings={bench.findings.value ?? kNoFindings}
          editing={bench.editing} launchAxes={emitter?.launchAxes}
        />
      )}
      {panel && controls.length === 0 && (
        <p class="emptiness quiet">
          There is nothing to turn here. If the file is broken, mend it in a text editor; it reloads by itself.
        </p>
      )}
    </aside>
  );
}

export function Editor({ bench }: { bench: Bench }): JSX.Element {
  return (
    <div class="screen">
      <TopBar bench={bench} />
      <Warnings bench={bench} />
      <main class="columns">
        <Gate bench={bench} />
        <div class="middle"><Preview bench={bench} /><Tracks bench={bench} /></div>
        <Controls bench={bench} />
      </main>
    </div>
  );
}
