// Every asset of the project as a card. Names come at once; pictures, findings and costs follow, those in sight
// first.
import { signal, useSignal } from "@preact/signals";
import { Clapperboard, CircleX, Plus, Search, Sparkles, TriangleAlert, WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";

import { Refusal, call, wordsOf, type Card, type Listed, type Project } from "./api";
import { NewEffect } from "./dialogs";
import { counted } from "./gate";
import "./library.css";
import { Segments } from "./controls/widgets";
import { ThemeButton, useKeys } from "./parts";
import { addressOf, folderOf, nameOf, stemOf } from "./project";
import type { Severity } from "./protocol";

const kPageSize = 120;

// These outlast a visit to the editor. An old card stands until its successor comes.
const cards = new Map<string, Card | string>();
const query = signal("");
const filter = signal("all");
const order = signal("name");

function countOf(id: string, severity: Severity): number {
  const card = cards.get(id);
  if (typeof card === "string") return severity === "error" ? 1 : 0;
  return card?.findings.filter((finding) => finding.severity === severity).length ?? 0;
}

function soundCard(id: string): Card | undefined {
  const card = cards.get(id);
  return typeof card === "object" ? card : undefined;
}

const kFilters: Record<string, [string, (asset: Listed) => boolean]> = {
  all: ["All", () => true],
  errors: ["Errors", ({ id }) => countOf(id, "error") > 0],
  warnings: ["Warnings", ({ id }) => countOf(id, "warning") > 0],
  unsaved: ["Unsaved", ({ unsaved }) => unsaved],
};

/** The greater comes first. */
const kOrders: Record<string, [string, (id: string) => number]> = {
  name: ["By name", () => 0],
  findings: ["Worst findings first", (id) => 1000 * countOf(id, "error") + countOf(id, "warning")],
  particles: ["Most particles first", (id) => soundCard(id)?.particles ?? 0],
  screens: ["Most fill first", (id) => soundCard(id)?.screens ?? 0],
};

function matches({ id, kind }: Listed, words: string[]): boolean {
  const text = [id, kind, ...(soundCard(id)?.findings.map(({ rule }) => rule) ?? [])].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** Fetches the cards of all `assets`, and gives the ids that are still to come. */
function useCards(assets: Listed[], grid: { current: HTMLElement | null }): Set<string> {
  const waiting = useMemo(() => new Set(assets.map(({ id }) => id)), [assets]);
  const arrivals = useSignal(0);
  useEffect(() => {
    let isOver = false;
    let timer = 0;
    const nextId = () => {
      const shown = [...(grid.current?.querySelectorAll<HTMLElement>("[data-id]") ?? [])];
      const inSight = shown.find((card) => waiting.has(card.dataset.id!) && card.getBoundingClientRect().bottom > 0);
      return inSight?.dataset.id ?? waiting.values().next().value;
    };
    const fetchCards = async () => {
      for (let id = nextId(); id !== undefined && !isOver; id = nextId()) {
        waiting.delete(id);
        const card = await call("card", { id }).catch((error) => (error instanceof Refusal ? wordsOf(error) : null));
        if (card === null) return;
        cards.set(id, card);
        timer ||= setTimeout(() => {
          timer = 0;
          ++arrivals.value;
        }, 120);
      }
    };
    void Promise.all([fetchCards(), fetchCards()]);
    return () => void (isOver = true);
  }, [waiting]);
  void arrivals.value;
  return waiting;
}

function AssetCard({ asset }: { asset: Listed }): JSX.Element {
  const { id, kind, part, unsaved } = asset;
  const card = soundCard(id);
  const picture = useMemo(() => card?.picture && `data:image/png;base64,${card.picture}`, [card]);
  const Icon = kind === "scene" ? Clapperboard : kind === "shader" ? WandSparkles : Sparkles;
  const format = part ? "component" : kind === "effect" ? nameOf(id).split(".").at(-1) : kind;
  const [errors, warnings] = [countOf(id, "error"), countOf(id, "warning")];
  const faults = card?.findings.filter(({ severity }) => severity !== "note").map(({ message }) => message);
  return (
    <a class="card" href={addressOf(id)} data-id={id} title={[id, ...(faults?.slice(0, 4) ?? [])].join("\n")}>
      <div class={`thumbnail ${cards.has(id) ? "" : "waiting"}`}>
        {picture ? <img src={picture} alt="" /> : <Icon />}
        <span class="marks line">
          {unsaved && <span class="mark">Unsaved</span>}
          {errors > 0 && <span class="mark error" aria-label={counted(errors, "error")}><CircleX />{errors}</span>}
          {warnings > 0 && (
            <span class="mark warning" aria-label={counted(warnings, "warning")}><TriangleAlert />{warnings}</span>
          )}
        </span>
      </div>
      <p class="line"><b class="cut grow">{stemOf(id)}</b><span class="chip">{format}</span></p>
      <p class="quiet cut folder"><bdi>{part ? id.slice(0, -part.length - 1) : folderOf(id) || "."}</bdi></p>
      <p class="quiet cut">
        {card?.particles !== undefined
          && `${counted(card.particles, "particle")} · fill ${card.screens?.toFixed(2)}`}
      </p>
    </a>
  );
}

export function Library({ project }: { project: Project }): JSX.Element {
  const creating = useSignal(false);
  const most = useSignal(kPageSize);
  const grid = useRef<HTMLElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const waiting = useCards(project.assets, grid);
  useKeys({ "/": () => search.current?.focus(), n: () => (creating.value = true) });

  const words = query.value.toLowerCase().split(/\s+/);
  const found = project.assets.filter((asset) => matches(asset, words));
  const [, weightOf] = kOrders[order.value];
  const shown = found.filter(kFilters[filter.value][1]).sort((a, b) => weightOf(b.id) - weightOf(a.id));
  const filters = Object.entries(kFilters).map(([name, [label, lets]]): [string, JSX.Element] =>
    [name, <>{label}<span class="quiet">{found.filter(lets).length}</span></>]);
  const showMore = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement) => {
    if (scrollHeight - scrollTop < 3 * clientHeight && most.value < shown.length) most.value += kPageSize;
  };
  return (
    <div class="screen">
      <header class="bar line">
        <span class="brand line"><Sparkles />fxgate</span>
        <h1 class="cut">{project.name}</h1>
        <span class="grow" />
        <label class="search">
          <Search />
          <input
            ref={search} type="search" aria-label="Search" placeholder="Search names, folders and rules" value={query}
            onInput={(event) => (query.value = event.currentTarget.value)}
          />
        </label>
        <ThemeButton />
        <button class="primary" onClick={() => (creating.value = true)}><Plus />New effect</button>
      </header>
      <div class="filters line">
        <Segments options={filters} value={filter.value} onChange={(to) => (filter.value = to)} />
        <span class="grow quiet">{waiting.size > 0 && `Checking ${waiting.size.toLocaleString("en")} more…`}</span>
        <select aria-label="Order" value={order} onChange={(event) => (order.value = event.currentTarget.value)}>
          {Object.entries(kOrders).map(([name, [label]]) => <option key={name} value={name}>{label}</option>)}
        </select>
      </div>
      <main ref={grid} class="cards" onScroll={(event) => showMore(event.currentTarget)}>
        {shown.slice(0, most.value).map((asset) => <AssetCard key={asset.id} asset={{ ...asset }} />)}
        {shown.length === 0 && (
          <div class="emptiness">
            <Sparkles />
            <h2>{project.assets.length === 0 ? "No effects here yet" : "Nothing matches"}</h2>
            {project.assets.length === 0 && <button onClick={() => (creating.value = true)}>Pick a preset</button>}
          </div>
        )}
      </main>
      {creating.value && <NewEffect project={project} onClose={() => (creating.value = false)} />}
    </div>
  );
}
