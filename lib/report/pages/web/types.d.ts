// The data that lib/report/pages writes into a page.
// A string called `blob` is the id of an element that holds base64.

interface LayerInfo {
  /** What its tracks hold: a `TrackForm` of tracks.h. */
  form: "square" | "quad" | "ribbon";
  /** Its tiles stand one below the other. */
  texture: { blob: string; width: number; height: number };
  tiles: number;
  /** A factor on each colour. What is above 1 applies after the texture. */
  tint: number[];
  /** OpenGL's source and destination factors. */
  blend: [number, number];
  premultipliesTexture: boolean;
  premultipliesVertices: boolean;
  /** Of the form "square": a quad's width over its height. */
  aspect: number;
}

interface ClipInfo {
  blob: string;
  /** Recorded frame i, from 0, is frame (i + 1) x step. */
  step: number;
  /** The one frame that a baseline keeps; else 0. */
  still: number;
  linear: boolean;
  layers: LayerInfo[];
}

interface SeriesInfo {
  blob: string;
  fps: number;
  /** Point i is frame 1 + i x step. */
  step: number;
  lines: { name: string; unit: number }[];
}

interface SideInfo {
  fps: number;
  note: string;
  /** Why it shows nothing at any time; else empty. */
  blank: string;
  /** Its length on the timeline. */
  frames: number;
  clip: ClipInfo | null;
  pictures: { frame: number; blob: string }[];
  series: SeriesInfo | null;
}

/** One input, or a before and an after, on one timeline. */
interface PageReplay {
  frames: number;
  fps: number;
  /** The frame that shows most. */
  poster: number;
  /** The one that it shows best on. */
  background: string;
  /** The square in view, in the effect's units. */
  view: { x: number; y: number; side: number };
  sides: SideInfo[];
}

interface Entry {
  path: string;
  notes: string[];
  replay?: PageReplay | null;
}

interface DiffEntry extends Entry {
  /** Or "broken" or "repaired", or how ready it is for another engine. */
  verdict: string;
  /** What a player will see. */
  seen: string;
  reasons: { cause: string; detail: string; fix: string }[];
  /** The cause, and how visible the change is. */
  summary: string[];
  /** 0 if no frame differs. */
  firstFrame: number;
  moved: string;
  changes: { name: string; before: string; after: string }[];
}

interface GalleryEntry extends Entry {
  kind: string;
  /** One for each of the page's `figures`, or none. Null where it does not apply. */
  figures: (number | "unknown" | null)[];
}

interface DiffPage {
  command: "diff-frames";
  subject: string;
  entries: DiffEntry[];
}

interface GalleryPage {
  command: "stats";
  subject: string;
  /** The name of the figure that it opens sorted by, or "Path". */
  order: string;
  figures: { name: string; unit: "" | "bytes" | "times"; help: string }[];
  entries: GalleryEntry[];
}
