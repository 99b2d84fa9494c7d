// The clock of the preview. It simulates nothing: it says which frame is due, and fetches it from the tool.
import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";

import { Refusal, coalesced, fetchPixels, fetchShots, wordsOf, type Cue } from "../api";
import type { Gesture, Meter, Shot, StageFacts, Take, Vec3 } from "../protocol";
import { cameraOf, type View } from "../view";

/** A shot with all that it takes to draw it. */
export interface Drawable {
  shot: Shot;
  facts: StageFacts;
  /** One for each material. */
  images: ImageData[];
}

const kFramesAhead = 7;
const kCalmMs = 300;

/** What one pane shows. */
export class Feed {
  readonly drawable = signal<Drawable | undefined>(undefined);
  readonly facts = computed(() => this.drawable.value?.facts);
  /** Why it does not play. The last picture stays. */
  readonly fault = signal("");
  private readonly images = computed(() => this.drawable.value?.images);
  private readonly addresses = new WeakMap<ImageData, string>();

  /** Frames from `first` on, of the take and the cue that `of` spells, which have stood `since` that time. */
  private stock = { of: "", since: 0, first: 0, shots: [] as Shot[] };
  /** Two calls may be under way, and the one that began later counts. */
  private begun = 0;
  private shown = 0;

  /**
   * A request costs the browser more than a frame does, so a run that nobody disturbs is fetched a few frames at a
   * time.
   */
  async fetch(take: Take, cue: Cue, isRunning: boolean): Promise<void> {
    const turn = ++this.begun;
    const of = JSON.stringify([take, { ...cue, frame: 0 }]);
    const since = of === this.stock.of ? this.stock.since : performance.now();
    const ahead = isRunning && performance.now() > since + kCalmMs ? kFramesAhead : 0;
    let { stock } = this;
    let last = this.drawable.peek();
    try {
      if (ahead === 0 || !(cue.frame - stock.first in stock.shots)) {
        const shots = await fetchShots(take, cue, ahead, last?.facts.key);
        const [{ facts }] = shots;
        if (facts) last = { facts, images: await this.imagesOf(take, facts), shot: shots[0] };
        stock = { of, since, first: cue.frame, shots };
      }
      if (turn < this.shown) return;
      [this.shown, this.stock] = [turn, stock];
      batch(() => {
        this.drawable.value = last && { ...last, shot: stock.shots[cue.frame - stock.first] };
        this.fault.value = "";
      });
    } catch (error) {
      if (error instanceof Refusal && turn > this.shown) this.fault.value = wordsOf(error);
    }
  }

  /** A material's texture, for an img. */
  addressOf(material: number): string | undefined {
    const image = this.images.value?.[material];
    if (image && !this.addresses.has(image)) {
      const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      this.addresses.set(image, canvas.toDataURL());
    }
    return image && this.addresses.get(image);
  }

  /** Keeps the last list if it holds the same images. */
  private async imagesOf(take: Take, facts: StageFacts): Promise<ImageData[]> {
    const last = this.drawable.peek();
    const known = new Map(last?.facts.materials.map(({ texture }, index) => [texture, last.images[index]]));
    const images: ImageData[] = [];
    for (const [index, { texture, width, height }] of facts.materials.entries()) {
      const image = known.get(texture) ?? new ImageData(await fetchPixels(take, index), width, height);
      known.set(texture, image);
      images.push(image);
    }
    const isSame = last?.images.length === images.length && images.every((image, i) => image === last.images[i]);
    return isSame ? last.images : images;
  }
}

export class Playback {
  readonly feeds = [new Feed(), new Feed()];
  readonly playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  readonly speed = signal(1);
  /** A paused start should show something. */
  readonly frame = signal(this.playing.peek() ? 1 : 30);
  readonly fps = computed(() => this.feeds[0].facts.value?.fps ?? 60);
  /** Of the timeline. */
  readonly frames = computed(() =>
    Math.max(...this.feeds.slice(0, this.takes.value.length).map((feed) => feed.facts.value?.frames ?? 0)) || 120);
  /** The frame's place on the timeline, which an endless run goes round and round. */
  readonly time = computed(() => (((this.frame.value - 1) % this.frames.value) + 1) / this.fps.value);
  /** For text. While it plays, this changes only a few times a second: each change lays out and paints the page. */
  readonly readout = signal({ frame: 1, meters: [] as (Meter[] | undefined)[], at: 0 });
  /** Where the user has put the emitter. */
  readonly place = signal<Vec3>([0, 0, 0]);

  private readonly gestures = signal<Gesture[]>([]);
  /** Of a frame, toward the next. */
  private fraction = 0;
  private lastTick = 0;
  private request = 0;
  private readonly closers: (() => void)[];

  constructor(readonly takes: ReadonlySignal<Take[]>, private readonly view: ReadonlySignal<View>) {
    // As text, so that only a change of them asks for a frame.
    const aim = computed(() => {
      const { yaw, pitch, path, pathSeconds } = view.value;
      return JSON.stringify([yaw, pitch, path, pathSeconds]);
    });
    this.closers = [
      () => cancelAnimationFrame(this.request),
      takes.subscribe(() => {
        // An edit is played from the start, which must stay quick however long an endless effect has run.
        if (this.playing.peek()) this.wrapAfter(2);
        this.editFetch = this.fetchEdit();
      }),
      effect(() => {
        void [aim.value, this.frame.value, this.gestures.value, this.playing.value];
        void this.fetchFrame();
      }),
    ];
    this.request = requestAnimationFrame(this.tick);
  }

  close(): void {
    for (const close of this.closers) close();
  }

  /** Pauses there. */
  seek(frame: number): void {
    this.playing.value = false;
    this.frame.value = Math.max(1, Math.min(Math.round(frame), this.lastFrame()));
  }

  /** Forgets the gestures, but for where the emitter stands. */
  restart(frame = 1): void {
    const place = this.place.peek();
    batch(() => {
      this.gestures.value = place.some((part) => part !== 0) ? [{ frame: 1, kind: "move", place }] : [];
      this.frame.value = frame;
    });
  }

  /** While paused, a move holds for the whole run, and a poke is for the next frame. */
  act(kind: Gesture["kind"], place: Vec3 = [0, 0, 0]): void {
    const frame = this.frame.value + 1;
    const stays = (other: Gesture) =>
      other.frame < frame || (other.frame === frame && (kind === "poke" || other.kind === "poke"));
    batch(() => {
      if (kind === "move") this.place.value = place;
      if (kind === "move" && !this.playing.value) return this.restart(this.frame.value);
      this.gestures.value = [...this.gestures.value.filter(stays), { frame, kind, place }];
      if (!this.playing.value) this.frame.value = frame;
    });
  }

  /** An edit does not wait for the frame that is on its way. The next frame waits for the edit. */
  private readonly fetchEdit = coalesced(() => this.fetch());
  private editFetch?: Promise<void>;
  private readonly fetchFrame = coalesced(async () => {
    await this.editFetch;
    await this.fetch();
  });

  private async fetch(): Promise<void> {
    const view = this.view.value;
    const { right, up } = cameraOf(view);
    const cue: Cue = { frame: this.frame.value, gestures: this.gestures.value, right, up };
    if (view.path.length > 0) cue.path = { points: view.path, seconds: view.pathSeconds };
    const isRunning = this.playing.value;
    await Promise.all(this.takes.value.map((take, index) => this.feeds[index].fetch(take, cue, isRunning)));
    const at = performance.now();
    if (isRunning && at < this.readout.value.at + 200) return;
    this.readout.value = { frame: cue.frame, meters: this.feeds.map((feed) => feed.drawable.value?.shot.meters), at };
  }

  /** A trigger gets the time to play out. The tool plays four minutes or four timelines, whichever is longer. */
  private lastFrame(): number {
    const facts = this.feeds[0].facts.peek();
    const most = 3 * Math.max(this.frames.peek(), 60 * this.fps.peek());
    const poke = facts?.pokesAtPlace ? undefined : this.gestures.peek().findLast(({ kind }) => kind === "poke");
    return facts?.endless ? most : Math.min(most, this.frames.peek() + (poke?.frame ?? 0));
  }

  private wrapAfter(timelines: number): void {
    const [frame, frames] = [this.frame.peek(), this.frames.peek()];
    if (this.feeds[0].facts.peek()?.endless && frame > timelines * frames) this.restart(frames + (frame % frames));
  }

  private readonly tick = (now: number): void => {
    this.request = requestAnimationFrame(this.tick);
    const seconds = Math.min(0.1, (now - this.lastTick) / 1000);
    this.lastTick = now;
    if (!this.playing.value || !this.feeds[0].facts.value || this.feeds[0].fault.value) return;
    // Rounded, so that a display of the same rate gets one frame each time although its clock jitters.
    this.fraction += seconds * this.fps.value * this.speed.value;
    const steps = Math.round(this.fraction);
    this.fraction -= steps;
    if (this.frame.value + steps <= this.lastFrame()) this.frame.value += steps;
    else if (this.feeds[0].facts.value.endless) this.wrapAfter(2);
    else this.restart();
  };
}
