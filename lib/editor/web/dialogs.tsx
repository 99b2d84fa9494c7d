// The forms that make files: a new effect, an exported plist, and an animation.
import { useSignal, useSignalEffect, type Signal } from "@preact/signals";
import type { JSX } from "preact";

import { call, pictureAddress, wordsOf, type Export, type Outcome, type Project } from "./api";
import type { Bench } from "./bench";
import { FindingCard } from "./controls/finding";
import { tell } from "./notices";
import { Segments } from "./controls/widgets";
import { Dialog, Labelled } from "./parts";
import type { Take } from "./protocol";
import { folderOf, goTo, refreshProject, stemOf } from "./project";

const within = (folder: string, name: string): string =>
  (["", "."].includes(folder.trim()) ? "" : `${folder.trim().replace(/\/$/, "")}/`) + name;

function TextField({ label, text, hint }: { label: string; text: Signal<string>; hint?: string }): JSX.Element {
  return (
    <Labelled label={label} hint={hint}>
      <input
        type="text" aria-label={label} spellcheck={false} value={text}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
    </Labelled>
  );
}

function Check({ label, checked }: { label: string; checked: Signal<boolean> }): JSX.Element {
  return (
    <label class="line">
      <input type="checkbox" checked={checked} onChange={(event) => (checked.value = event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function tellOutcome({ written, findings }: Outcome, otherwise = ""): void {
  const faults = findings.filter(({ severity }) => severity !== "note");
  if (written.length > 0 || faults.length === 0) tell(written.length > 0 ? `Wrote ${written.join(", ")}` : otherwise);
  for (const { message } of faults.slice(0, 2)) tell(message, "error");
}

/** From a preset, or with `copy` from that. */
export function NewEffect({ project, copy, onClose }: { project: Project; copy?: Take; onClose: () => void }) {
  const preset = useSignal(project.presets[0].name);
  const name = useSignal(copy ? `${stemOf(copy.id)}-copy` : "");
  const folder = useSignal(copy ? folderOf(copy.id) : project.folder);
  const likeThese = copy ? [copy] : project.assets;
  const plists = likeThese.filter(({ id }) => id.endsWith(".plist")).length;
  const ending = useSignal(2 * plists > likeThese.length ? ".plist" : ".fx.json");
  const path = within(folder.value, (name.value.trim() || preset.value) + ending.value);
  const create = async () => {
    const outcome = await call("create", { path, ...(copy ? { copy } : { preset: preset.value }) });
    tellOutcome(outcome);
    const { assets } = await refreshProject();
    goTo(outcome.written.find((file) => assets.some(({ id }) => id === file)) ?? "");
  };
  return (
    <Dialog title={copy ? "Save a copy" : "New effect"} action="Create" onSubmit={create} onClose={onClose}>
      {!copy && (
        <div class="presets" role="group" aria-label="Presets">
          {project.presets.map((each) => (
            <button
              key={each.name} type="button" title={each.summary} aria-pressed={each.name === preset.value}
              onClick={() => (preset.value = each.name)}
            >
              <img src={pictureAddress(`preset/${each.name}`)} alt="" />{each.name}
            </button>
          ))}
        </div>
      )}
      <div class="form-row">
        <TextField label="Name" text={name} />
        <TextField label="Folder" text={folder} />
      </div>
      <Labelled
        label="Format"
        hint={ending.value === ".plist" ? "One emitter, which every Cocos engine loads as it is."
          : "Many emitters, curves, bursts and forces, for fxgate's runtime or for export."}
      >
        <Segments
          options={Object.entries({ ".fx.json": "JSON", ".plist": "Plist" })} value={ending.value}
          onChange={(choice) => (ending.value = choice)}
        />
      </Labelled>
      <p class="quiet cut">Writes {path}</p>
    </Dialog>
  );
}

/** It exports the saved file, and first shows what a dry run says. */
export function ExportPlist({ bench, onClose }: { bench: Bench; onClose: () => void }): JSX.Element {
  const { id } = bench.asset;
  const folder = useSignal(within(folderOf(id), "export"));
  const target = useSignal(bench.view.peek().target || bench.asset.target);
  const embed = useSignal(false);
  const replace = useSignal(false);
  const plan = useSignal<Outcome | string | undefined>(undefined);
  const request = (write: boolean): Export =>
    ({ id, folder: folder.value, target: target.value, embed: embed.value, replace: replace.value, write });
  useSignalEffect(() => {
    const dryRun = request(false);
    let isLatest = true;
    plan.value = undefined;
    const timer = setTimeout(() => {
      void call("export", dryRun).catch(wordsOf).then((answer) => isLatest && (plan.value = answer));
    }, 150);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
  const write = async () => {
    const outcome = await call("export", request(true));
    if (outcome.failed) throw new Error(outcome.findings.at(-1)?.message);
    tellOutcome({ ...outcome, findings: [] });
  };
  const planned = typeof plan.value === "object" ? plan.value : undefined;
  return (
    <Dialog
      title="Export as plist" action="Export" disabled={planned?.failed !== false} onSubmit={write} onClose={onClose}
    >
      <div class="form-row">
        <TextField label="Folder" text={folder} />
        <Labelled label="Engine">
          <select aria-label="Engine" value={target} onChange={(event) => (target.value = event.currentTarget.value)}>
            {bench.project.targets.map((name) => <option key={name} value={name}>{name}</option>)}
          </select>
        </Labelled>
      </div>
      <div class="form-row">
        <Check label="Embed the texture" checked={embed} />
        <Check label="Replace files, and keep copies" checked={replace} />
      </div>
      <Labelled label="What would be lost">
        <div class="plan">
          {typeof plan.value === "string" ? <p class="form-fault">{plan.value}</p>
            : !planned ? <p class="quiet">Replaying both…</p>
              : planned.findings.length === 0 ? <p>Nothing. The plist plays as this effect does.</p>
                : planned.findings.map((finding, index) =>
                  <FindingCard key={index} finding={{ ...finding, fix: undefined }} onFix={onClose} />)}
        </div>
      </Labelled>
      <p class="quiet">{planned && !planned.failed && `Writes ${planned.written.join(", ")}`}</p>
    </Dialog>
  );
}

export function WriteAnimation({ bench, onClose }: { bench: Bench; onClose: () => void }): JSX.Element {
  const path = useSignal(`previews/${stemOf(bench.asset.id)}.gif`);
  const size = useSignal(384);
  const background = useSignal("dark");
  const write = async () => tellOutcome(await call("animate", {
    take: bench.draft.take.value, path: path.value, size: size.value, background: background.value,
  }));
  return (
    <Dialog title="Write an animation" action="Write" onSubmit={write} onClose={onClose}>
      <TextField label="File" text={path} hint="Ending in .gif, or in .apng for all colours." />
      <div class="form-row">
        <Labelled label="Pixels">
          <Segments
            options={[256, 384, 512].map((side) => [side, side])} value={size.value}
            onChange={(side) => (size.value = side)}
          />
        </Labelled>
        <Labelled label="Background">
          <Segments
            options={Object.entries({ dark: "Dark", light: "Light", checked: "Checked" })} value={background.value}
            onChange={(choice) => (background.value = choice)}
          />
        </Labelled>
      </div>
    </Dialog>
  );
}
