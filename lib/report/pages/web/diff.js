// The page of diff-frames: a list, worst first, beside the chosen entry.

/** @param {string} verdict */
function verdictBadge(verdict) {
  return element("span", `badge ${verdict}`, verdict);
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
  return element("header", "heading", element("h2", "", verdictBadge(entry.verdict), element("span", "", entry.path)),
    element("p", "facts", ...facts), element("ul", "changes", ...changes));
}

class DiffView {
  /** @param {DiffPage} page */
  constructor(page) {
    this.stage = new Stage();
    this.detail = element("article", "detail");
    this.rows = page.entries.map((entry) => ({
      entry,
      text: [entry.path, entry.verdict, ...entry.summary, changesInWords(entry)].join("\n"),
      element: button("row", () => this.choose(entry), thumbnail(entry.replay), pathLabel(entry.path),
        verdictBadge(entry.verdict), element("span", "gist", changesInWords(entry) || entry.summary.join(" · "))),
    }));
    /** @type {DiffEntry | undefined} */
    this.chosen = undefined;
    this.verdict = "all";
    this.matches = (/** @type {string} */ text) => Boolean(text);
    byId("choices").append(this.verdictChoices());
    byId("main").replaceChildren(element("div", "list", ...this.rows.map((row) => row.element)), this.detail);
    document.body.classList.toggle("lone", this.rows.length === 1);
    watchSearch((matches) => { this.matches = matches; this.filter(); });
    document.addEventListener("keydown", (event) => this.press(event));
  }

  verdictChoices() {
    const verdicts = this.rows.map((row) => row.entry.verdict);
    const names = ["all", ...new Set(verdicts)];
    const group = segmented(names, this.verdict, (name) => { this.verdict = name; this.filter(); });
    names.forEach((name, i) => {
      const count = verdicts.filter((verdict) => name === "all" || name === verdict).length;
      group.children[i].setAttribute("data-count", shortNumber(count));
      group.children[i].className = name;
    });
    return group;
  }

  shownRows() {
    return this.rows.filter((row) => !row.element.hidden);
  }

  filter() {
    for (const row of this.rows) {
      row.element.hidden = !["all", row.entry.verdict].includes(this.verdict) || !this.matches(row.text);
    }
    const shown = this.shownRows();
    if (!shown.some((row) => row.entry === this.chosen)) this.choose(shown.at(0)?.entry);
  }

  /** @param {DiffEntry | undefined} entry */
  choose(entry) {
    this.chosen = entry;
    for (const row of this.rows) row.element.setAttribute("aria-current", String(row.entry === entry));
    if (entry) this.detail.replaceChildren(diffHeading(entry), this.stage.element, noteList(entry.notes));
    else this.detail.replaceChildren(element("p", "empty", "Nothing matches."));
    void this.stage.show(entry?.replay, entry?.firstFrame);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const shown = this.shownRows();
    const next = shown[shown.findIndex((row) => row.entry === this.chosen) + step];
    if (!next) return;
    next.element.focus();
    this.choose(next.entry);
  }
}
