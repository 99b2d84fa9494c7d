// The page of stats: a card for each input, sorted by path or by a cost figure.

/**
 * @param {GalleryEntry["figures"][number]} value
 * @param {GalleryPage["figures"][number]["unit"]} unit
 */
function figureInWords(value, unit) {
  if (value === null) return "–";
  if (value === "unknown") return "not at hand";
  if (unit === "times") return `${value.toFixed(1)}×`;
  if (unit !== "bytes") return shortNumber(value);
  return value < 2 ** 20 ? `${shortNumber(value / 2 ** 10)} KiB` : `${shortNumber(value / 2 ** 20)} MiB`;
}

/**
 * A cost that is not known could be any, so it sorts as the highest.
 * @param {GalleryEntry["figures"][number] | undefined} value
 */
function sortKey(value) {
  return value === "unknown" ? Number.MAX_VALUE : (value ?? -Number.MAX_VALUE);
}

/**
 * Plays a replay in its thumbnail while the pointer is on the card.
 * @param {HTMLElement} card
 * @param {HTMLCanvasElement} canvas
 * @param {PageReplay} replay
 */
function playOnHover(card, canvas, replay) {
  const play = async () => {
    const footage = await readLatestFootage(replay);
    const stop = animate(replay, replay.poster, (frame) => {
      const hovered = card.matches(":hover");
      if (!hovered) stop();
      if (hovered) footage.draw(canvas, frame, { background: replay.background, fill: kFill.moving });
      else footage.drawThumbnail(canvas, replay);
    });
  };
  card.addEventListener("mouseenter", () => void play());
}

class GalleryView {
  /** @param {GalleryPage} page */
  constructor(page) {
    this.figures = page.figures;
    this.largest = page.figures.map((_, i) =>
      page.entries.reduce((most, entry) => Math.max(most, Number(entry.figures[i]) || 0), 0));
    this.stage = new Stage();
    this.address = new Address((state) => this.show(state));
    this.dialog = element("dialog", "detail");
    this.dialog.addEventListener("cancel", (event) => { event.preventDefault(); this.close(); });
    this.cards = page.entries.map((entry) => ({ entry, element: this.card(entry) }));
    this.grid = element("div", "grid");
    this.usualOrder = page.order;
    this.order = { name: "", reversed: false };
    /** @type {GalleryEntry | undefined} */
    this.opened = undefined;
    /** Whether the entry before this one in the browser's history is the gallery without the player. */
    this.canGoBack = false;
    const names = ["Path", ...page.figures.map((figure) => figure.name)];
    this.choices = segmented(names, page.order, (sort) =>
      this.address.change({ sort, reversed: this.order.name === sort && !this.order.reversed ? "1" : "" }));
    this.count = element("span", "count");
    byId("choices").append("Sort by", this.choices, this.count);
    byId("main").replaceChildren(this.grid, this.dialog);
    byId("keys").append(...keyHelp({ "/": "filter", "↑ ↓": "choose", Enter: "open" }));
    document.addEventListener("keydown", (event) => this.press(event));
    this.address.follow();
  }

  /** @param {ViewState} state */
  show(state) {
    for (const { entry, element: card } of this.cards) {
      card.hidden = !matchesFilter(`${entry.path}\n${entry.kind}`, state);
    }
    this.count.textContent = `${this.cards.filter((card) => !card.element.hidden).length} of ${this.cards.length}`;
    this.sort(state.sort ?? this.usualOrder, Boolean(state.reversed));
    this.open(this.cards.find((card) => card.entry.path === state.open)?.entry);
  }

  /**
   * Each figure, over a bar that compares it with the largest in the library.
   * @param {GalleryEntry} entry
   */
  figureList(entry) {
    return element("dl", "figures", ...entry.figures.map((value, i) => {
      const { name, unit, help } = this.figures[i];
      const row = element("div", "", element("dt", "", name), element("dd", "", figureInWords(value, unit)));
      row.style.setProperty("--share", `${(100 * (Number(value) || 0)) / (this.largest[i] || 1)}%`);
      row.classList.toggle("unknown", value === "unknown");
      row.title = value === "unknown" ? "A texture is missing, or cannot be decoded" : help;
      return row;
    }));
  }

  /** @param {GalleryEntry} entry */
  card(entry) {
    const picture = thumbnail(entry.replay, "no picture");
    const words = entry.notes.length ? noteList(entry.notes.slice(0, 1)) : element("p", "kind", entry.kind);
    const open = () => { this.canGoBack = true; this.address.change({ open: entry.path }, true); };
    const body = entry.figures.length ? this.figureList(entry) : words;
    const card = button("card", open, picture, pathLabel(entry.path), body);
    if (entry.replay) playOnHover(card, /** @type {HTMLCanvasElement} */ (picture.firstChild), entry.replay);
    return card;
  }

  /**
   * Figures sort with the largest first.
   * @param {string} name
   * @param {boolean} reversed
   */
  sort(name, reversed) {
    if (name === this.order.name && reversed === this.order.reversed) return;
    this.order = { name, reversed };
    const index = this.figures.findIndex((figure) => figure.name === name);
    const sorted = [...this.cards].sort((a, b) => sortKey(b.entry.figures[index]) - sortKey(a.entry.figures[index]));
    if (reversed) sorted.reverse();
    markPressed(this.choices, name);
    this.choices.dataset.arrow = reversed === index < 0 ? "down" : "up";
    for (const card of sorted) {
      card.element.querySelectorAll("dl > div").forEach((row, i) => row.classList.toggle("sorted", i === index));
      this.grid.append(card.element);
    }
    this.grid.scrollTop = 0;
  }

  /** @param {GalleryEntry | undefined} entry */
  open(entry) {
    if (entry === this.opened) return;
    this.opened = entry;
    if (entry) {
      const title = element("h2", "", element("span", "", entry.path), button("", () => this.close(), "Close"));
      this.dialog.replaceChildren(element("header", "heading", title, this.figureList(entry)), this.stage.element,
        noteList(entry.notes), element("footer", "", ...keyHelp({ ...kPlayerKeys, Esc: "close" })));
      this.dialog.showModal();
      viewing.playing = !matchMedia("(prefers-reduced-motion)").matches;
    } else {
      this.dialog.close();
    }
    void this.stage.show(entry?.replay);
  }

  close() {
    if (this.canGoBack) history.back();
    else this.address.change({ open: "" });
    this.canGoBack = false;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const leavesFilter = event.key === "Enter" && event.target === searchBox();
    const step = leavesFilter ? 1 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || this.opened || !isPlainKey(event)) return;
    event.preventDefault();
    const shown = /** @type {HTMLElement[]} */ ([...this.grid.children]).filter((card) => !card.hidden);
    const next = shown[shown.findIndex((card) => card === document.activeElement) + step];
    next?.focus();
    if (leavesFilter) next?.click();
  }
}
