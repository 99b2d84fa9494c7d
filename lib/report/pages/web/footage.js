// One side of a replay, unpacked and ready to draw.

/** The most pixels to fill for one picture. Past it the picture gets coarser, so that the page stays responsive. */
const kFill = { moving: 300_000, paused: 8_000_000, thumbnail: 1_500_000 };
/** @type {Lens} */
const kWholeView = { x: 0, y: 0, zoom: 1 };
const kSideColors = ["#5cb8ff", "#ffa24a"];

/**
 * Empties a canvas and gives it a size.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function freshContext(canvas, width, height = width) {
  canvas.width = width;
  canvas.height = height;
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {HTMLCanvasElement} canvas */
function shownSide(canvas) {
  return Math.min(Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 32), 720);
}

/** @param {HTMLCanvasElement} canvas */
function isNearlyBlank(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((byte, i) => Math.abs(byte - data[i % 4]) > 12).length < data.length / 400 &&
    Object.values(kBackgrounds).some(([color]) => color.every((level, i) => Math.abs(data[i] - level) <= 12));
}

class Footage {
  /**
   * @param {PageReplay} replay
   * @param {SideInfo} info
   * @param {Layer[]} layers
   * @param {{ frame: number, image: HTMLImageElement }[]} pictures
   */
  constructor(replay, info, layers, pictures) {
    this.info = info;
    this.layers = layers;
    this.pictures = pictures;
    this.lens = kWholeView;
    /** Its own frames in one of the timeline. */
    this.pace = info.fps / replay.fps;
  }

  /**
   * @param {PageReplay} replay
   * @param {SideInfo} info
   */
  static async read(replay, info) {
    const pictures = info.pictures.map(async ({ frame, blob }) => ({ frame, image: await readPicture(blob) }));
    return new Footage(replay, info, info.clip ? await readLayers(info.clip) : [], await Promise.all(pictures));
  }

  /** @param {number} frame */
  particlesAt(frame) {
    const { clip } = this.info;
    const index = !clip || clip.still ? 0 : Math.max(0, Math.floor((frame * this.pace) / clip.step + 1e-6) - 1);
    return this.layers.map((layer) => particlesAt(layer, index, this.lens));
  }

  /**
   * Whether even the largest particle is about a pixel wide, so that textures would show an empty pane.
   * @param {number} frame
   */
  hasOnlySpecksAt(frame) {
    const largest = this.particlesAt(frame).flat().reduce((most, { size }) => Math.max(most, size), 0);
    return !this.info.clip?.still && largest > 0 && largest < 1 / 250;
  }

  /** @param {number} frame */
  pictureAt(frame) {
    return (this.pictures.findLast((picture) => picture.frame <= frame * this.pace) ?? this.pictures.at(0))?.image;
  }

  /**
   * Whether it has nothing of this frame, only of another.
   * @param {number} frame
   */
  isStaleAt(frame) {
    const still = this.info.clip?.still;
    return Boolean(still) && still !== Math.round(frame * this.pace);
  }

  /**
   * Draws the picture or the textured particles.
   * @param {HTMLCanvasElement} canvas
   * @param {number} frame
   * @param {{ background: string, fill: number }} options
   */
  draw(canvas, frame, { background, fill }) {
    const picture = this.pictureAt(frame);
    canvas.classList.toggle("picture", Boolean(picture));
    if (picture) {
      freshContext(canvas, picture.width, picture.height).drawImage(picture, 0, 0);
      return;
    }
    const particles = this.particlesAt(frame);
    const inView = particles.flat().filter(({ x, y, size }) => Math.hypot(x - 0.5, y - 0.5) < 0.71 * (1 + size));
    const covered = inView.reduce((sum, particle) => sum + Math.min(Math.abs(signedAreaOf(particle)), 1), 1);
    // On a small canvas, small particles would fall between the pixels.
    const finest = shownSide(canvas) * (shownSide(canvas) < 256 ? 2 : 1);
    const side = Math.min(finest, Math.ceil(Math.sqrt(fill / covered)));
    const raster = new Raster(side, background, this.info.clip?.linear ?? false);
    this.layers.forEach((layer, i) => {
      for (const particle of particles[i]) raster.drawParticle(layer, particle);
    });
    freshContext(canvas, side).putImageData(raster.toImageData(), 0, 0);
  }

  /**
   * The poster; as dots, if its particles are too small or too faint to mark so small a picture.
   * @param {HTMLCanvasElement} canvas
   * @param {PageReplay} replay
   */
  drawThumbnail(canvas, { poster, background }) {
    this.draw(canvas, poster, { background, fill: kFill.thumbnail });
    if (this.info.clip && !this.info.blank && isNearlyBlank(canvas)) {
      this.drawDots(freshContext(canvas, shownSide(canvas)), poster, 1);
    }
  }

  /**
   * Adds a ring for each particle before, or a dot for each after, so that both show where they coincide.
   * @param {CanvasRenderingContext2D} context
   * @param {number} frame
   * @param {number} sideIndex
   */
  drawDots(context, frame, sideIndex) {
    const particles = this.particlesAt(frame).flat();
    const side = context.canvas.width;
    const radius = (Math.max(side, 300) / (particles.length > 600 ? 400 : 200)) * (sideIndex === 0 ? 1.9 : 1);
    context.globalAlpha = this.isStaleAt(frame) ? 0.25 : 0.9;
    context.fillStyle = context.strokeStyle = kSideColors[sideIndex];
    context.lineWidth = Math.max(side / 400, 1);
    for (const { x, y } of particles) {
      context.beginPath();
      context.arc(x * side, y * side, radius, 0, 2 * Math.PI);
      if (sideIndex === 0) context.stroke();
      else context.fill();
    }
    context.globalAlpha = 1;
  }
}

/**
 * An empty plot: the axes through the effect's origin, and a scale bar.
 * @param {HTMLCanvasElement} canvas
 * @param {PageReplay["view"]} view
 */
function plotContext(canvas, view) {
  const side = shownSide(canvas);
  const context = freshContext(canvas, side);
  context.fillStyle = "#2b3040";
  context.fillRect(Math.round((0.5 - view.x / view.side) * side), 0, 1, side);
  context.fillRect(0, Math.round((0.5 + view.y / view.side) * side), side, 1);
  const length = Number((view.side / 5).toPrecision(1));
  const margin = side / 32;
  context.fillStyle = "#939bb0";
  context.fillRect(margin, side - margin, (length / view.side) * side, 1);
  context.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
  context.fillText(shortNumber(length), margin, side - 1.4 * margin);
  return context;
}

/** @type {WeakMap<Element, () => Promise<void>>} */
const thumbnailPainters = new WeakMap();
const thumbnailWatcher = new IntersectionObserver((sightings) => {
  for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
    thumbnailWatcher.unobserve(target);
    void thumbnailPainters.get(target)?.();
  }
});

/**
 * The last side that has something to show.
 * @param {PageReplay} replay
 */
function latestSide({ sides }) {
  return sides.findLast((side) => (side.clip && !side.blank) || side.pictures[0]) ?? sides[sides.length - 1];
}

/** @param {PageReplay} replay */
function readLatestFootage(replay) {
  return Footage.read(replay, latestSide(replay));
}

/**
 * The poster frame, unpacked and drawn only once it scrolls into view; or words on why there is none.
 * @param {Entry["replay"]} replay
 * @param {string} otherwise
 */
function thumbnail(replay, otherwise) {
  const canvas = element("canvas", "");
  canvas.width = canvas.height = 1;
  const side = replay && latestSide(replay);
  const reason = side && (side.clip || side.pictures[0]) ? side.blank : otherwise;
  if (replay && !reason) {
    thumbnailPainters.set(canvas, async () => (await readLatestFootage(replay)).drawThumbnail(canvas, replay));
    thumbnailWatcher.observe(canvas);
  }
  return element("span", "thumbnail", canvas, element("small", "", reason));
}
