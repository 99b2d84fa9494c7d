// All that is open with one asset: the draft, the view, the playback, and what the gate says of them.
import { computed, effect, signal } from "@preact/signals";

import { call, coalesced, pictureAddress, type Listed, type Opening, type Project } from "./api";
import type { Editing } from "./controls/editing";
import { Draft } from "./draft";
import { attempt, tell } from "./notices";
import { Playback } from "./preview/playback";
import type { Finding, Picture, Survey, Take } from "./protocol";
import { viewFrom, type View } from "./view";

export const kPositionTypes = ["free", "relative", "grouped"];

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

function notesOf({ sidecar }: Opening): string {
  return typeof sidecar?.notes === "string" ? sidecar.notes : "";
}

/** What the user has chosen of the game rather than of one effect. It goes on to the next that has no view. */
let surroundings: Partial<View> = {};

export class Bench {
  readonly view = signal<View>(viewFrom(undefined));
  readonly notes = signal("");
  private storedNotes: string;
  readonly seed = signal<number | undefined>(undefined);
  /** A picture of the game, behind the effect. */
  readonly screenshot = signal<ImageBitmap | undefined>(undefined);
  readonly findings = signal<Finding[] | undefined>(undefined);
  /** Null if the asset does not play. */
  readonly survey = signal<Survey | null | undefined>(undefined);
  /** Whether those two are still of an earlier take. */
  readonly isBehind = signal(false);
  readonly draft: Draft;
  readonly playback: Playback;
  readonly editing: Editing;

  /** An emitter's id, or null for the asset as a whole. */
  readonly selection = signal<string | null>("");
  private selectedIndex = 0;
  /** After a rename or a removal, the emitter in the same place. */
  readonly emitter = computed(() => {
    const emitters = this.draft.panel.value?.emitters ?? [];
    const found = emitters.findIndex(({ id }) => id === this.selection.value);
    if (found >= 0) this.selectedIndex = found;
    return this.selection.value === null ? undefined : (emitters.at(this.selectedIndex) ?? emitters.at(-1));
  });

  readonly positionType = computed(() => {
    const own = this.draft.panel.value?.emitters[0]?.controls.find(({ key }) => key === "positionType");
    return this.view.value.positionType || (kPositionTypes[Number(own?.value)] ?? "free");
  });

  private readonly closers: (() => void)[];

  constructor(readonly project: Project, readonly asset: Listed, opening: Opening) {
    this.view.value = viewFrom(opening.sidecar?.view ?? surroundings);
    this.notes.value = this.storedNotes = notesOf(opening);
    for (const fault of opening.faults) tell(fault, "error");

    // Each on its own, so that a move of the camera is no new take.
    const [target, profile, beside] = (["target", "profile", "beside"] as const).map((key) =>
      computed(() => this.view.value[key]));
    const grouped = computed(() =>
      this.positionType.value === "grouped" || (this.positionType.value === "relative" && this.view.value.movesParent));
    const draft = (this.draft = new Draft(asset.id, asset.part !== "", opening, () => ({
      target: target.value, profile: profile.value, seed: this.seed.value,
    })));
    const takes = computed((): Take[] => {
      const take = { ...draft.take.value, grouped: grouped.value };
      const saved = { ...take, base: draft.conflict.value ?? draft.seen.value, steps: [], trials: {} };
      void draft.epoch.value;
      if (beside.value === "") return [take];
      if (beside.value === "saved") return [take, saved];
      return [take, beside.value === "baseline" ? { ...saved, baseline: true } : { ...take, target: beside.value }];
    });
    this.playback = new Playback(takes, this.view);

    // One after the other and with a rest, so that a drag leaves the processor to the picture.
    const judge = coalesced(async () => {
      this.survey.value = await call("survey", draft.take.value).catch(() => null);
      this.findings.value = await call("lint", draft.take.value).catch(() => this.findings.value);
    }, 200);
    this.closers = [
      () => this.playback.close(),
      effect(() => {
        // After the panel, so that the picture of a change never waits for the gate.
        const panel = draft.panel.value;
        if (!panel) return;
        this.isBehind.value = true;
        void judge().then(() => (this.isBehind.value = panel !== draft.panel.peek()));
      }),
    ];

    this.editing = {
      apply: (edits, control, gesture) => draft.apply(edits, control, gesture),
      tryOut: (name, value, gesture) => draft.tryOut(name, value, gesture),
      fix: (finding) => void attempt(() => draft.fix(finding)),
      pictures: async () => (await call("pictures", draft.take.value))
        .map((picture) => ({ ...picture, address: pictureAddress(picture.address) })),
      placePicture: (source) => this.placePicture(source),
      textureOf: (id) => this.playback.feeds[0].addressOf(
        draft.panel.value?.emitters.findIndex((emitter) => emitter.id === id) ?? -1),
      refusal: draft.refusal,
    };
  }

  /** Resolves once the last edit is stored. */
  close(): Promise<void> {
    const { background, grid, handles, profile } = this.view.peek();
    surroundings = { background, grid, handles, profile };
    for (const close of this.closers) close();
    return this.draft.close();
  }

  look(changes: Partial<View>): void {
    this.view.value = { ...this.view.value, ...changes };
  }

  toggle(set: "hidden" | "soloed", id: string): void {
    this.draft.change((state) => {
      const next = new Set(state[set]);
      if (!next.delete(id)) next.add(id);
      return { [set]: next };
    });
  }

  isShown(emitter: string): boolean {
    const { hidden, soloed } = this.draft.state.value;
    const hasSolo = this.draft.panel.value?.emitters.some(({ id }) => soloed.has(id));
    return hasSolo ? soloed.has(emitter) : !hidden.has(emitter);
  }

  async save(): Promise<boolean> {
    if (await this.draft.save()) return true;
    throw new Error("Nothing was saved, because the file has changed outside. Choose which version to keep.");
  }

  async keepView(): Promise<void> {
    await call("sidecar", { id: this.asset.id, view: this.view.value });
    tell("This view is kept in the sidecar.");
  }

  /** What a colleague has written meanwhile goes in front. */
  readonly keepNotes = coalesced(() => attempt(async () => {
    const { id } = this.asset;
    const theirs = notesOf(await call("open", { id }));
    if (theirs !== this.storedNotes) this.notes.value = `${theirs}\n${this.notes.value}`;
    const notes = this.notes.value;
    await call("sidecar", { id, notes });
    this.storedNotes = notes;
  }), 300);

  private async placePicture(source: File | Picture): Promise<string> {
    if (!(source instanceof File) && !source.stock) return source.name;
    const data = source instanceof File ? await base64Of(source) : undefined;
    return (await call("place", { id: this.asset.id, name: source.name, data })).name;
  }
}
