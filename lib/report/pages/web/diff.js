// The page of diff-frames: a list, worst first, beside the chosen entry.

/** @param {string} verdict */
function verdictClass(verdict) {
  return verdict.replaceAll(" ", "-");
}

/** @param {string} verdict */
function verdictBadge(verdict) {
  return element("span", `badge ${verdictClass(verdict)}`, verdict);
}

/** @param {DiffEntry} entry */
function changesInWords(entry) {
  return entry.changes.map(({ name, before, after }) => `${name} ${before} → ${after}`).join(", ");
}

/** @param {DiffEntry} entry */
function diffHeading(entry) {
  const facts = entry.summary.map((fact) => element("span", "", fact));
  if (entry.firstFrame) {
    const moved = entry.moved && `: ${entry.moved}`;
    facts.push(element("span", "first-words", `First differs at frame ${entry.firstFrame}${moved}`));
  }
  const changes = entry.changes.map(({ name, before, after }) =>
    element("li", "", element("span", "", name), " ", element("span", "before", before), " → ",
      element("span", "after", after)));
  const reasons = entry.reasons.map(({ cause, detail, fix }) => element("li", "",
    element("b", "", cause), detail && `: ${detail}`, fix && element("small", "", `Fix: ${fix}`)));
  return element("header", "heading", element("h2", "", verdictBadge(entry.verdict), element("span", "", entry.path)),
    element("p", "seen", entry.seen), element("p", "facts", ...facts), element("ul", "changes", ...changes),
    element("ul", "reasons", ...reasons));
}

/** @param {DiffEntry} entry */
function whyNoPlayer({ verdict, path }) {
  if (verdict !== "identical") return "Neither side can be played.";
  return `Nothing differs. A long list leaves such files undrawn; to watch this one, run fxgate render on ${path}.`;
}

class DiffView {
  /** @param {DiffPage} page */
  constructor(page) {
    this.stage = new Stage();
    this.detail = element("article", "detail");
    this.address = new Address((state) => this.show(state));
    this.rows = page.entries.map((entry) => {
      const gist = changesInWords(entry) || entry.seen || entry.summary.join(" · ");
      const choose = () => this.address.change({ open: entry.path });
      const row = button("row", choose, thumbnail(entry.replay, entry.verdict === "identical" ? "=" : "no picture"),
        pathLabel(entry.path), verdictBadge(entry.verdict), element("span", "gist", gist));
      // Space plays the chosen row, so that must be the one with the focus.
      row.addEventListener("focus", choose);
      const causes = entry.reasons.map((reason) => reason.cause);
      const text = [entry.path, entry.verdict, gist, entry.seen, ...entry.summary, ...causes].join("\n");
      return { entry, element: row, text };
    });
    /** @type {DiffEntry | null | undefined} Null before the first choice. */
    this.chosen = null;
    this.choices = this.verdictChoices();
    byId("choices").append(this.choices);
    byId("main").replaceChildren(element("div", "list", ...this.rows.map((row) => row.element)), this.detail);
    const lone = document.body.classList.toggle("lone", this.rows.length === 1);
    byId("keys").append(...keyHelp({ ...(lone ? {} : { "↑ ↓": "choose", "/": "filter" }), ...kPlayerKeys }));
    document.addEventListener("keydown", (event) => this.press(event));
    this.address.follow();
  }

  verdictChoices() {
    const verdicts = this.rows.map((row) => row.entry.verdict);
    const names = ["all", ...new Set(verdicts)];
    const group = segmented(names, "all", (name) => this.address.change({ only: name === "all" ? "" : name }));
    names.forEach((name, i) => {
      const count = verdicts.filter((verdict) => name === "all" || name === verdict).length;
      group.children[i].setAttribute("data-count", shortNumber(count));
      group.children[i].className = verdictClass(name);
    });
    return group;
  }

  shownRows() {
    return this.rows.filter((row) => !row.element.hidden);
  }

  /** @param {ViewState} state */
  show(state) {
    const { only = "all" } = state;
    markPressed(this.choices, only);
    for (const row of this.rows) {
      row.element.hidden = !["all", row.entry.verdict].includes(only) || !matchesFilter(row.text, state);
    }
    const shown = this.shownRows();
    const chosen = shown.find((row) => row.entry.path === state.open) ??
      shown.find((row) => row.entry === this.chosen) ?? shown.at(0);
    const entry = chosen?.entry;
    // A filter has made the choice, and the address must hold it.
    if (entry && entry.path !== state.open && (state.filter || state.only)) {
      this.address.change({ open: entry.path });
      return;
    }
    if (entry === this.chosen) return;
    this.chosen = entry;
    for (const row of this.rows) row.element.setAttribute("aria-current", String(row === chosen));
    chosen?.element.scrollIntoView({ block: "nearest" });
    if (entry) {
      const player = entry.replay ? this.stage.element : element("p", "empty", whyNoPlayer(entry));
      this.detail.replaceChildren(diffHeading(entry), player, noteList(entry.notes));
    } else {
      this.detail.replaceChildren(element("p", "empty", "Nothing matches."));
    }
    void this.stage.show(entry?.replay, entry?.firstFrame);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const leavesFilter = event.key === "Enter" && event.target === searchBox();
    const step = leavesFilter ? 0 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined || !isPlainKey(event)) return;
    event.preventDefault();
    const shown = this.shownRows();
    const at = shown.findIndex((row) => row.entry === this.chosen);
    const next = shown[at + step] ?? shown[at];
    next?.element.focus();
    if (next) this.address.change({ open: next.entry.path });
  }
}
