// One asset while it is open: its edits and their history, and how they stand to the file on the disk.
import { batch, computed, effect, signal } from "@preact/signals";

import { Refusal, call, coalesced, wordsOf, type Opening } from "./api";
import { attempt, tell } from "./notices";
import type { Edit, Finding, Json, Panel, Take } from "./protocol";

/** All that undo takes back. */
export interface State {
  base: string;
  steps: Edit[][];
  trials: Record<string, string>;
  hidden: ReadonlySet<string>;
  soloed: ReadonlySet<string>;
}

/** Of a conflict. "both" puts my edits on theirs. */
export type Resolution = "mine" | "theirs" | "both";

interface History {
  states: State[];
  at: number;
}

/** With an undo step for each of the steps, and none that leads to another base. */
function historyOf(state: State): History {
  const states = state.steps.map((_, count) => ({ ...state, steps: state.steps.slice(0, count) }));
  return { states: [...states, state], at: states.length };
}

/** `earlier` followed by `later`, without what the latter sets or removes again. */
function merged(earlier: Edit[], later: Edit[]): Edit[] {
  const isRepeated = (edit: Edit) =>
    (edit.verb === "set" || edit.verb === "remove") &&
    later.some(({ verb, name }) => verb === edit.verb && name === edit.name);
  return [...earlier.filter((edit) => !isRepeated(edit)), ...later];
}

export class Draft {
  private readonly history = signal<History>({ states: [], at: 0 });
  readonly state = computed(() => this.history.value.states[this.history.value.at]);
  readonly canUndo = computed(() => this.history.value.at > 0);
  readonly canRedo = computed(() => this.history.value.at < this.history.value.states.length - 1);

  /** The version on the disk that the user knows of. */
  readonly seen = signal("");
  /** The version on the disk, if it has changed under unsaved edits. */
  readonly conflict = signal<string | undefined>(undefined);
  /** Why the file cannot be read just now. */
  readonly trouble = signal("");
  /** The version that the edits come to. */
  private readonly version = signal("");
  readonly unsaved = computed(() => this.version.value !== this.seen.value);

  readonly panel = signal<Panel | undefined>(undefined);
  readonly refusal = signal<{ control: string; message: string } | undefined>(undefined);
  readonly hasBaseline = signal(false);
  /** Counts the changes of textures and other files. */
  readonly epoch = signal(0);
  readonly take = computed<Take>(() => {
    const { base, steps, trials } = this.state.value;
    return { id: this.id, base, steps, trials, ...this.choices() };
  });

  /** The latest history that the tool has accepted. */
  private accepted: History;
  private lastControl = "";
  private lastGesture?: symbol;
  /** Counts the saves, so that a look at the disk from before one is not taken for news. */
  private saves = 0;
  private isGone = false;
  private resolving = Promise.resolve();
  /** By these two the tool tells this page's stored draft from another's. */
  private readonly writer = crypto.randomUUID();
  private readonly stamp?: string;
  /** While it stands as it was opened, the stored draft is left alone, even one that could not be restored. */
  private untouched?: { histories: History[]; seen: string };
  private readonly closers: (() => void)[];

  constructor(
    readonly id: string,
    /** Whether it shares its file with much else. */
    readonly isPart: boolean,
    opening: Opening,
    private readonly choices: () => Partial<Take>,
  ) {
    const { seen, base, steps } = opening.draft ?? { seen: opening.version, base: opening.version, steps: [] };
    this.stamp = opening.draft?.stamp;
    this.history.value = historyOf({ base, steps, trials: {}, hidden: new Set(), soloed: new Set() });
    this.accepted = { states: this.history.value.states.slice(0, 1), at: 0 };
    this.seen.value = this.version.value = seen;
    this.untouched = { histories: [this.history.value, this.accepted], seen };
    if (opening.draft) tell("Your unsaved changes are back.");

    const poll = () => void this.poll();
    const timer = setInterval(poll, 400);
    const flush = () => {
      // That takes what has been typed.
      (document.activeElement as HTMLElement | null)?.blur();
      if (this.isDrafted) void this.store(true);
    };
    addEventListener("pagehide", flush);
    this.closers = [
      () => clearInterval(timer),
      () => removeEventListener("pagehide", flush),
      effect(() => {
        void [this.take.value, this.epoch.value];
        void this.inspect();
      }),
      effect(() => {
        void [this.version.value, this.seen.value];
        void this.storeSoon();
      }),
    ];
    poll();
  }

  /** Resolves once the last edit is stored. */
  close(): Promise<void> {
    for (const close of this.closers) close();
    return this.storeSoon();
  }

  /** A step of history, or with the same gesture as the one before, a part of that step. */
  change(changes: (state: State, goesOn: boolean) => Partial<State>, gesture?: symbol): void {
    const { states, at } = this.history.value;
    const goesOn = gesture !== undefined && gesture === this.lastGesture;
    const kept = states.slice(0, goesOn ? at : at + 1);
    this.lastGesture = gesture;
    batch(() => {
      this.refusal.value = undefined;
      this.history.value = { states: [...kept, { ...states[at], ...changes(states[at], goesOn) }], at: kept.length };
    });
  }

  apply(edits: Edit[], control: string, gesture?: symbol): void {
    if (edits.length === 0) return;
    this.lastControl = control;
    const rename = edits.find(({ verb, name }) => verb === "set" && name.endsWith(".id"));
    const renamed = (ids: ReadonlySet<string>) =>
      !rename ? ids
        : new Set([...ids].map((id) => (`${id}.id` === rename.name ? (JSON.parse(rename.value) as string) : id)));
    this.change(({ steps, hidden, soloed }, goesOn) => ({
      steps: goesOn ? [...steps.slice(0, -1), merged(steps.at(-1) ?? [], edits)] : [...steps, edits],
      hidden: renamed(hidden),
      soloed: renamed(soloed),
    }), gesture);
  }

  tryOut(name: string, value: Json | undefined, gesture?: symbol): void {
    this.lastControl = name;
    this.change(({ trials }) => {
      const others = Object.entries(trials).filter(([other]) => other !== name);
      return { trials: Object.fromEntries(value === undefined ? others : [...others, [name, JSON.stringify(value)]]) };
    }, gesture);
  }

  async fix({ rule, key }: Finding): Promise<void> {
    const fix = await call("fix", { take: this.take.value, rule, key });
    this.lastControl = "";
    if (typeof fix === "string") this.change(() => ({ base: fix, steps: [] }));
    else this.apply(fix, "");
  }

  /** Undoes with -1, and redoes with 1. */
  travel(steps: number): void {
    const { states, at } = this.history.value;
    this.lastGesture = undefined;
    this.lastControl = "";
    if (at + steps in states) this.history.value = { states, at: at + steps };
  }

  /** Whether the file now holds the edits. If not, there is a conflict. */
  async save(): Promise<boolean> {
    await this.resolving.catch(() => undefined);
    await this.inspect();
    const state = this.state.value;
    ++this.saves;
    const seen = this.isGone ? "" : this.seen.value;
    const { saved, version } = await call("save", { take: this.take.value, seen }).finally(() => ++this.saves);
    batch(() => {
      this.conflict.value = saved ? undefined : version;
      if (!saved) return;
      this.seen.value = version;
      this.lastGesture = undefined;
      // Later edits start from the saved file, so that they alone are merged into another's.
      const { states, at } = this.history.value;
      const rebased = { ...state, base: version, steps: [] };
      this.history.value = { states: states.map((each) => (each === state ? rebased : each)), at };
    });
    return saved;
  }

  /** Whether the edits are all that was changed here, so that they can be made on another version. */
  get canMerge(): boolean {
    return this.state.value.base === this.seen.value;
  }

  async resolve(choice: Resolution): Promise<void> {
    await (this.resolving = this.takeSide(choice));
    if (choice === "mine") await this.save();
  }

  /** The side that gives way is first put aside as a file. */
  private async takeSide(choice: Resolution): Promise<void> {
    const theirs = this.conflict.value;
    if (theirs === undefined) return;
    const mine = this.take.value;
    if (choice === "both") {
      await call("inspect", { ...mine, base: theirs }).catch((error) => {
        throw new Error(`Your edits do not fit their version. ${wordsOf(error)}`);
      });
    }
    const copy = await call("keep", choice === "theirs" ? mine : { id: this.id, base: theirs, steps: [] });
    batch(() => {
      this.seen.value = theirs;
      this.conflict.value = undefined;
      if (choice !== "mine") this.startFrom(theirs, choice === "both" ? mine.steps : []);
    });
    tell(`${choice === "theirs" ? "Your" : "The other"} version is kept as ${copy}`);
  }

  /** Undo ends there, or it would take back another's change unseen. */
  private startFrom(base: string, steps: Edit[][] = []): void {
    this.lastControl = "";
    this.lastGesture = undefined;
    this.history.value = historyOf({ ...this.state.value, base, steps });
  }

  private readonly inspect = coalesced(async () => {
    const history = this.history.value;
    try {
      const { version, panel } = await call("inspect", this.take.value);
      this.accepted = history;
      batch(() => {
        this.version.value = version;
        this.panel.value = panel;
      });
    } catch (error) {
      if (!(error instanceof Refusal) || history !== this.history.value) return;
      const message = wordsOf(error);
      this.refusal.value = { control: this.lastControl, message };
      if (this.lastControl === "") tell(message, "error");
      if (this.accepted.at !== history.at) this.lastGesture = undefined;
      this.history.value = this.accepted;
    }
  }, 40);

  private readonly poll = coalesced(async () => {
    const saves = this.saves;
    try {
      const { version, epoch, hasBaseline } = await call("poll", { id: this.id });
      this.epoch.value = epoch;
      this.hasBaseline.value = hasBaseline;
      if (version !== this.seen.value) await this.inspect();
      const leavesUsBe = await this.isSamePartIn(version);
      if (saves !== this.saves || saves % 2 === 1) return;
      this.isGone = version === "";
      this.trouble.value = this.isGone ? "The file has been moved or deleted. Saving writes it again." : "";
      if (leavesUsBe) this.follow(version);
      else if (!this.isGone) this.notice(version);
    } catch (error) {
      if (error instanceof Refusal) this.trouble.value = wordsOf(error);
    }
  });

  /** Whether the file has changed under unsaved edits, but only outside this component. */
  private async isSamePartIn(onDisk: string): Promise<boolean> {
    const isNews = ![this.seen.value, this.conflict.value, ""].includes(onDisk);
    if (!this.isPart || !isNews || !this.unsaved.value || !this.canMerge) return false;
    const [before, after] = await Promise.all([this.seen.value, onDisk].map((base) =>
      call("inspect", { id: this.id, base, steps: [] }).then(({ panel }) => JSON.stringify(panel), () => base)));
    return before === after && this.canMerge;
  }

  private follow(onDisk: string): void {
    batch(() => {
      this.conflict.value = undefined;
      this.seen.value = onDisk;
      this.startFrom(onDisk, this.state.value.steps);
    });
  }

  private notice(onDisk: string): void {
    const isNews = onDisk !== this.seen.value && onDisk !== this.version.value;
    const clashes = isNews && this.unsaved.value;
    batch(() => {
      this.conflict.value = clashes ? onDisk : undefined;
      if (clashes) return;
      this.seen.value = onDisk;
      if (!isNews) return;
      this.version.value = onDisk;
      this.startFrom(onDisk);
      tell("The file was changed outside, and has been reloaded.");
    });
  }

  /** Also while an edit is still on its way to the tool. */
  private get isDrafted(): boolean {
    return this.unsaved.value || this.accepted !== this.history.value;
  }

  private async store(outlivesPage = false): Promise<void> {
    if (this.untouched?.histories.includes(this.history.value) && this.untouched.seen === this.seen.value) return;
    this.untouched = undefined;
    const { id, writer, stamp } = this;
    const { base, steps } = this.state.value;
    const draft = this.isDrafted && { seen: this.seen.value, base, steps };
    const copy = await attempt(() => call("draft", { id, writer, stamp, ...draft }, outlivesPage));
    if (copy) tell(`Another tab has unsaved edits of this file too. They are kept as ${copy}`, "error");
  }

  private readonly storeSoon = coalesced(async () => {
    await this.inspect();
    await this.store();
  }, 200);
}
