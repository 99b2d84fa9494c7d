// The page of stats: a card for each input, sorted by path or by a cost figure.

/**
 * @param {number | null} value
 * @param {GalleryPage["figures"][number]["unit"]} unit
 */
function figureInWords(value, unit) {
  if (value === null) return "–";
  if (unit === "times") return `${value.toFixed(1)}×`;
  if (unit !== "bytes") return shortNumber(value);
  return value < 2 ** 20 ? `${shortNumber(value / 2 ** 10)} KiB` : `${shortNumber(value / 2 ** 20)} MiB`;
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
      const fill = hovered ? kFill.moving : kFill.thumbnail;
      footage.draw(canvas, hovered ? frame : replay.poster, { background: "Dark", fill });
    });
  };
  card.addEventListener("mouseenter", () => void play());
}

class GalleryView {
  /** @param {GalleryPage} page */
  constructor(page) {
    this.figures = page.figures;
    this.largest = page.figures.map((_, i) =>
      page.entries.reduce((most, entry) => Math.max(most, entry.figures[i] ?? 0), 0));
    this.stage = new Stage();
    this.dialog = element("dialog", "detail");
    this.dialog.addEventListener("close", () => void this.stage.show(undefined));
    this.cards = page.entries.map((entry) => ({ entry, element: this.card(entry) }));
    this.grid = element("div", "grid");
    this.order = { name: "", reversed: false };
    const names = ["Path", ...page.figures.map((figure) => figure.name)];
    this.choices = segmented(names, "Path", (name) => this.sort(name));
    const count = element("span", "count");
    byId("choices").append("Sort by", this.choices, count);
    byId("main").replaceChildren(this.grid, this.dialog);
    this.sort("Path");
    watchSearch((matches) => {
      for (const card of this.cards) card.element.hidden = !matches(card.entry.path);
      count.textContent = `${this.cards.filter((card) => !card.element.hidden).length} of ${this.cards.length}`;
    });
  }

  /**
   * Each figure, over a bar that compares it with the largest in the library.
   * @param {GalleryEntry} entry
   */
  figureList(entry) {
    return element("dl", "figures", ...entry.figures.map((value, i) => {
      const { name, unit, help } = this.figures[i];
      const row = element("div", "", element("dt", "", name), element("dd", "", figureInWords(value, unit)));
      row.style.setProperty("--share", `${(100 * (value ?? 0)) / (this.largest[i] || 1)}%`);
      row.title = help;
      return row;
    }));
  }

  /** @param {GalleryEntry} entry */
  card(entry) {
    const canvas = thumbnail(entry.replay);
    const body = entry.figures.length ? this.figureList(entry) : noteList(entry.notes.slice(0, 1));
    const card = button("card", () => this.open(entry), canvas, pathLabel(entry.path), body);
    if (entry.replay) playOnHover(card, canvas, entry.replay);
    return card;
  }

  /**
   * Figures sort with the largest first. Choosing an order again reverses it.
   * @param {string} name
   */
  sort(name) {
    this.order = { name, reversed: this.order.name === name && !this.order.reversed };
    const index = this.figures.findIndex((figure) => figure.name === name);
    const sorted = [...this.cards].sort((a, b) => (b.entry.figures[index] ?? -1) - (a.entry.figures[index] ?? -1));
    if (this.order.reversed) sorted.reverse();
    this.choices.dataset.arrow = this.order.reversed === index < 0 ? "down" : "up";
    for (const card of sorted) {
      card.element.querySelectorAll("dl > div").forEach((row, i) => row.classList.toggle("sorted", i === index));
      this.grid.append(card.element);
    }
  }

  /** @param {GalleryEntry} entry */
  open(entry) {
    const title = element("h2", "", element("span", "", entry.path), button("", () => this.dialog.close(), "Close"));
    this.dialog.replaceChildren(element("header", "heading", title, this.figureList(entry)), this.stage.element,
      noteList(entry.notes));
    this.dialog.showModal();
    viewing.playing = !matchMedia("(prefers-reduced-motion)").matches;
    void this.stage.show(entry.replay);
  }
}
