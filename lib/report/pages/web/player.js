// A replay's panes, its scrubber and its charts.

/** What the viewer chose. It carries over from one effect to the next. Without a background, each has its own. */
const viewing = { playing: false, style: "Textures", background: "" };
const kPlayerKeys = { Space: "play", "← →": "step" };

/**
 * Calls `show` with each frame that is due when the screen refreshes, until the returned function is called.
 * @param {PageReplay} replay
 * @param {number} from
 * @param {(frame: number) => void} show
 */
function animate(replay, from, show) {
  const start = performance.now();
  let request = 0;
  let shown = 0;
  const tick = () => {
    request = requestAnimationFrame(tick);
    const played = Math.floor(((performance.now() - start) / 1000) * replay.fps);
    if (played !== shown) show(1 + ((from - 1 + played) % replay.frames));
    shown = played;
  };
  request = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(request);
}

/**
 * @param {string} title
 * @param {string} className
 * @param {string} note
 */
function pane(title, className, note) {
  const canvas = element("canvas", "");
  const caption = element("figcaption", "", element("b", className, title), element("span", "", note));
  return { canvas, element: element("figure", "pane", canvas, caption) };
}

class Player {
  /**
   * @param {PageReplay} replay
   * @param {number} firstFrame
   * @param {Footage[]} sides
   */
  constructor(replay, firstFrame, sides) {
    this.replay = replay;
    this.sides = sides;
    this.frame = replay.poster;
    this.stop = () => {};
    /** @type {Chart[]} */
    this.charts = [];
    /** @type {Timeline} */
    this.timeline = {
      frames: replay.frames, ends: sides.map((side) => side.info.frames), firstFrame, seek: (frame) => this.seek(frame),
    };
    this.hasPictures = sides.some((side) => side.pictures.length > 0);
    const titles = sides.length === 2 ? ["Before", "After"] : [""];
    this.specks = sides.map((side) => side.hasOnlySpecksAt(replay.poster));
    const noteOf = (/** @type {number} */ i) =>
      [sides[i].info.note, sides[i].info.blank, this.specks[i] && "as dots: too small to see"]
        .filter(Boolean).join("; ");
    this.panes = sides.map((_, i) => pane(titles[i], sideClass(i, sides.length), noteOf(i)));
    if (sides.length === 2) this.panes.push(pane(this.hasPictures ? "Difference" : "Overlaid", "", ""));
    for (const { canvas } of this.hasPictures ? [] : this.panes) {
      canvas.addEventListener("click", (event) => this.magnify(canvas, event));
    }
    this.toggle = button("toggle", () => this.play(!viewing.playing));
    this.scrubber = Object.assign(element("input", ""), { type: "range", min: "1", max: String(replay.frames) });
    this.scrubber.setAttribute("aria-label", "Frame");
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.clock = element("output", "clock");
    this.element = element("section", "player", element("div", "panes", ...this.panes.map((one) => one.element)),
      this.controls());
  }

  /**
   * @param {PageReplay} replay
   * @param {number} firstFrame
   */
  static async read(replay, firstFrame) {
    const sides = await Promise.all(replay.sides.map((side) => Footage.read(replay, side)));
    const player = new Player(replay, firstFrame, sides);
    player.charts = await readCharts(replay, player.timeline);
    player.element.append(element("div", "charts", ...player.charts.map((chart) => chart.element)));
    return player;
  }

  controls() {
    const track = element("div", "track", this.scrubber, element("div", "marks", ...firstFrameMarks(this.timeline)));
    const controls = element("div", "controls", this.toggle, track, this.clock);
    const { firstFrame } = this.timeline;
    if (firstFrame) controls.append(button("jump", () => this.seek(firstFrame), "First difference"));
    if (this.hasPictures) return controls;
    const choice = (/** @type {"style" | "background"} */ key, /** @type {string[]} */ names) =>
      segmented(names, viewing[key] || this.replay.background, (name) => { viewing[key] = name; this.draw(); });
    controls.append(choice("style", ["Textures", "Dots"]), choice("background", Object.keys(kBackgrounds)));
    return controls;
  }

  /** @param {boolean} playing */
  play(playing) {
    this.stop();
    viewing.playing = playing;
    this.toggle.textContent = playing ? "Pause" : "Play";
    if (playing) this.stop = animate(this.replay, this.frame, (frame) => { this.frame = frame; this.draw(); });
    this.draw();
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = Math.min(Math.max(Math.round(frame), 1), this.replay.frames);
    this.play(false);
  }

  /**
   * Looks closer at the clicked place in every pane, or goes back.
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} event
   */
  magnify(canvas, { offsetX, offsetY }) {
    const closer = { x: offsetX / canvas.clientWidth - 0.5, y: 0.5 - offsetY / canvas.clientHeight, zoom: 4 };
    const lens = this.element.classList.toggle("magnified") ? closer : kWholeView;
    for (const side of this.sides) side.lens = lens;
    this.draw();
  }

  /** The square that the panes show, in the effect's units. */
  view() {
    const { x, y, side } = this.replay.view;
    const { lens } = this.sides[0];
    return { x: x + lens.x * side, y: y + lens.y * side, side: side / lens.zoom };
  }

  draw() {
    const { frame, replay, sides, panes } = this;
    this.scrubber.value = String(frame);
    this.clock.textContent = `${frame} / ${replay.frames} · ${(frame / replay.fps).toFixed(2)} s`;
    sides.forEach((side, i) => {
      panes[i].element.classList.toggle("ended", frame > side.info.frames && side.info.frames > 0);
      const { clip } = side.info;
      if (clip && (clip.still || this.specks[i] || viewing.style === "Dots")) {
        side.drawDots(plotContext(panes[i].canvas, this.view()), frame, i + 2 - sides.length);
      } else {
        const fill = viewing.playing ? kFill.moving : kFill.paused;
        side.draw(panes[i].canvas, frame, { background: viewing.background || replay.background, fill });
      }
    });
    if (sides.length === 2) this.drawBoth(panes[2].canvas);
    for (const chart of this.charts) chart.showFrame(frame);
  }

  /** @param {HTMLCanvasElement} canvas */
  drawBoth(canvas) {
    canvas.classList.toggle("picture", this.hasPictures);
    if (!this.hasPictures) {
      const context = plotContext(canvas, this.view());
      this.sides.forEach((side, i) => side.drawDots(context, this.frame, i));
      return;
    }
    const [before, after] = this.sides.map((side) => side.pictureAt(this.frame));
    const context = freshContext(canvas, after?.width ?? 1, after?.height ?? 1);
    if (!before || !after) return;
    context.drawImage(before, 0, 0, after.width, after.height);
    context.globalCompositeOperation = "difference";
    context.drawImage(after, 0, 0);
  }
}

/** Holds the one player that is open, and gives it the keyboard. */
class Stage {
  constructor() {
    this.element = element("div", "stage");
    /** @type {Player | undefined} */
    this.player = undefined;
    this.turn = 0;
    this.isInUse = false;
    document.addEventListener("keydown", (event) => this.press(event));
    // Firefox presses a button when Space goes up, whatever became of its going down.
    document.addEventListener("keyup", (event) => {
      if (event.key === " " && this.takes(event)) event.preventDefault();
    });
  }

  /**
   * @param {Entry["replay"]} replay
   * @param {number} firstFrame
   */
  async show(replay, firstFrame = 0) {
    const turn = ++this.turn;
    this.player?.stop();
    this.player = undefined;
    this.isInUse = Boolean(replay);
    this.element.setAttribute("aria-busy", "true");
    const player = replay ? await Player.read(replay, firstFrame) : undefined;
    if (turn !== this.turn) return;
    this.player = player;
    this.element.replaceChildren(player?.element ?? "");
    player?.play(viewing.playing);
    this.element.setAttribute("aria-busy", "false");
  }

  /** @param {KeyboardEvent} event */
  takes(event) {
    return this.isInUse && event.target !== searchBox() && isPlainKey(event);
  }

  /**
   * Space plays wherever the focus is. Enter presses a button.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (!this.takes(event)) return;
    const { player } = this;
    if (event.key === " ") {
      viewing.playing = !viewing.playing;
      player?.play(viewing.playing);
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      player?.seek(player.frame + (event.key === "ArrowLeft" ? -1 : 1));
    } else {
      return;
    }
    event.preventDefault();
  }
}
