// Time from left to right: a ruler that scrubs, and the list of emitters, each with its track.
import { type ReadonlySignal, useSignalEffect } from "@preact/signals";
import {
  ArrowDown, ArrowUp, Copy, CornerDownRight, Eye, EyeOff, Focus, Plus, Sparkles, Spline, Trash2,
} from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit, EmitterControls, Finding, Json, Panel, Survey } from "../protocol";
import type { Editing } from "./editing";
import { findingsAt, WorstFinding } from "./finding";
import { consume, drag, isDeleteKey, nudge, point } from "./gestures";
import { Playhead } from "./playhead";
import { ChildTrack, Track } from "./track";
import { clamp, formatNumber, membersOf, numberOf, percent, snap, textOf, tidy, tidyStep } from "./values";
import { IconButton } from "./widgets";
import "./timeline.css";

/** The list's name in edits. */
const kList = "emitters";
const kTickPixels = 130;

interface RulerProps {
  seconds: number;
  time: ReadonlySignal<number>;
  onSeek: (seconds: number) => void;
}

function Ruler({ seconds, time, onSeek }: RulerProps) {
  const ruler = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const measuring = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width || 600));
    measuring.observe(ruler.current!);
    return () => measuring.disconnect();
  }, []);
  useSignalEffect(() => ruler.current?.setAttribute("aria-valuenow", time.value.toFixed(2)));
  const step = tidyStep((seconds * kTickPixels) / width);
  const seek = (to: number) => onSeek(clamp(to, 0, seconds));
  const onKeyDown = (event: KeyboardEvent) => {
    nudge(event, (x, y) => seek(tidy(Math.min(time.peek(), seconds) + (x + y) / 10)));
    if (event.key !== "Home" && event.key !== "End") return;
    consume(event);
    seek(event.key === "Home" ? 0 : seconds);
  };
  return (
    <div ref={ruler} class="timeline-ruler" role="slider" tabindex={0} aria-label="Time" aria-valuemin={0}
      aria-valuemax={seconds} aria-valuenow={tidy(time.peek(), 2)}
      style={{ backgroundSize: `${percent(step / 5 / seconds)} 4px` }}
      onPointerDown={(event) => point(event, (x) => seek(x * seconds))} onKeyDown={onKeyDown}>
      {Array.from({ length: Math.ceil(tidy(seconds / step - 0.25)) }, (_, i) => (
        <span key={i} style={{ left: percent((i * step) / seconds) }}>{formatNumber(snap(i * step, step))} s</span>
      ))}
    </div>
  );
}

function freshId(wanted: string, taken: string[]): string {
  const stem = wanted.replace(/-\d+$/, "");
  let id = wanted;
  for (let n = 2; taken.includes(id); n++) id = `${stem}-${n}`;
  return id;
}

/** The emitter and all that descend from it, itself first. */
function familyOf(head: EmitterControls, all: EmitterControls[]): EmitterControls[] {
  return [head, ...all.filter(({ parent }) => parent === head.id).flatMap((child) => familyOf(child, all))];
}

export function Timeline(props: RulerProps & {
  panel: Panel;
  /** Each emitter's count in each frame. */
  series: Survey["series"];
  selected: string;
  hidden: ReadonlySet<string>;
  soloed: ReadonlySet<string>;
  findings: readonly Finding[];
  editing: Editing;
  onSelect: (id: string) => void;
  onHide: (id: string) => void;
  onSolo: (id: string) => void;
}) {
  const { panel, time, selected, hidden, soloed, findings, editing, onSelect } = props;
  // An edit changes the length of the run, but the scale must hold still under a drag.
  const [heldSeconds, holdSeconds] = useState<number>();
  const seconds = heldSeconds ?? Math.max(props.seconds, 0.01);
  const [carried, carry] = useState<{ from: number; to: number }>();
  const ids = panel.emitters.map(({ id }) => id);
  const current = ids.indexOf(selected);
  const hasSolo = ids.some((id) => soloed.has(id));
  const isList = panel.newEmitter !== null;

  const edit = (verb: Edit["verb"], name: string, value = "") => editing.apply([{ verb, name, value }], kList);
  /** Under fresh ids, by which those among them that are kin still find each other. Selects `chosen`. */
  const insert = (emitters: Json[], index: number, chosen = 0) => {
    const wanted = emitters.map((emitter) => textOf(membersOf(emitter).id) || "emitter");
    const fresh: string[] = [];
    for (const id of wanted) fresh.push(freshId(id, [...ids, ...fresh]));
    editing.apply(emitters.map(membersOf).map((members, i): Edit => {
      const kin = i === chosen ? -1 : wanted.indexOf(textOf(members.parent));
      const value = JSON.stringify({ ...members, id: fresh[i], ...(kin >= 0 && { parent: fresh[kin] }) });
      return { verb: "insert", name: `${kList}[${index + i}]`, value };
    }), kList);
    onSelect(fresh[chosen]);
  };
  /** In the order of the list. */
  const familyAt = (index: number) => {
    const members = index in ids ? familyOf(panel.emitters[index], panel.emitters) : [];
    return panel.emitters.filter((emitter) => members.includes(emitter));
  };
  const family = familyAt(current);
  const copy = () => insert(family.map(({ whole }) => whole), ids.indexOf(family[family.length - 1].id) + 1,
    family.indexOf(panel.emitters[current]));
  const move = (from: number, to: number) => {
    if (isList && to !== from && to in ids) edit("move", `${kList}.${ids[from]}`, String(to));
  };
  const remove = (index: number) => {
    const gone = familyAt(index).map(({ id }) => id);
    const next = [...ids.slice(index), ...ids.slice(0, index).reverse()].find((id) => !gone.includes(id));
    if (!isList || next === undefined) return;
    edit("remove", `${kList}.${ids[index]}`);
    onSelect(next);
  };
  const dragRow = (event: PointerEvent, from: number) => {
    const height = (event.currentTarget as Element).closest("li")!.offsetHeight;
    let to = from;
    drag(event, ({ dy }) => {
      to = clamp(from - Math.round(dy / height), 0, ids.length - 1);
      carry({ from, to });
    }, () => {
      carry(undefined);
      move(from, to);
    });
  };
  const onRowKey = (event: KeyboardEvent, index: number) => {
    const by = event.altKey && ({ ArrowUp: -1, ArrowDown: 1 } as Record<string, number>)[event.key];
    if (!by && !isDeleteKey(event)) return;
    consume(event);
    if (by) move(index, index + by);
    else remove(index);
  };
  const dropSide = (index: number) =>
    carried?.to !== index || carried.from === index ? undefined : index < carried.from ? "above" : "below";
  const refusal = editing.refusal.value;
  const whom = family.length > 1 ? "the emitter and its sub-emitters" : "the emitter";
  // An emitter's times are the effect's own, and the ruler's are the game's.
  const timeScale = [...panel.controls, ...panel.emitters[0]?.controls ?? []].find(({ key }) => key === "timeScale");
  const ownSeconds = seconds * (numberOf(timeScale?.value) || 1);

  return (
    <div class="timeline-box" data-bare={ids.length === 0 && !isList}>
      <div class="timeline-row timeline-top">
        <div class="timeline-head">
          <span class="heading grow cut">{isList ? "Emitters" : "Emitter"}</span>
          {isList && (
            <>
              <IconButton icon={Plus} label="Add an emitter" onClick={() => insert([panel.newEmitter], ids.length)} />
              <IconButton icon={Copy} label="Copy the emitter" tip={`Copy ${whom}`} disabled={current < 0}
                onClick={copy} />
              <IconButton icon={ArrowUp} label="Move the emitter up" tip="Move up: drawn earlier, behind"
                disabled={current < 1} onClick={() => move(current, current - 1)} />
              <IconButton icon={ArrowDown} label="Move the emitter down" tip="Move down: drawn later, in front"
                disabled={current < 0 || current === ids.length - 1} onClick={() => move(current, current + 1)} />
              <IconButton icon={Trash2} label="Delete the emitter" tip={`Delete ${whom}`}
                disabled={current < 0 || family.length === ids.length} onClick={() => remove(current)} />
            </>
          )}
        </div>
        <Ruler seconds={seconds} time={time} onSeek={props.onSeek} />
      </div>
      <ul class="timeline-rows" aria-label="Emitters">
        {panel.emitters.map(({ id, parent, controls, newTrail, newChild }, i) => (
          <li key={id} class="timeline-row" aria-current={id === selected} data-drop={dropSide(i)}
            data-muted={hasSolo ? !soloed.has(id) : hidden.has(id)}>
            <div class="timeline-head">
              <button class="timeline-name" title={id} onClick={() => onSelect(id)}
                onPointerDown={(event) => isList && dragRow(event, i)} onKeyDown={(event) => onRowKey(event, i)}>
                {parent && <CornerDownRight />}<span class="cut">{id}</span>
              </button>
              {id === selected && newTrail !== null && (
                <>
                  <IconButton icon={Spline} label={`Add a trail to ${id}`} onClick={() => insert([newTrail], i)} />
                  <IconButton icon={Sparkles} label={`Add a sub-emitter to ${id}`}
                    onClick={() => insert([newChild], i + 1)} />
                </>
              )}
              <WorstFinding findings={findingsAt(controls, findings)} />
              <IconButton icon={Focus} label={`Solo ${id}`} pressed={soloed.has(id)} onClick={() => props.onSolo(id)} />
              <IconButton icon={hidden.has(id) ? EyeOff : Eye} label={`Hide ${id}`} pressed={hidden.has(id)}
                onClick={() => props.onHide(id)} />
            </div>
            {parent ? (
              <ChildTrack {...{ parent, controls }} counts={props.series.find(({ name }) => name === id)?.values ?? []}
                onPress={() => onSelect(id)} />
            ) : (
              <Track {...{ id, controls, editing }} seconds={ownSeconds} onPress={() => onSelect(id)}
                onHold={(holds) => holdSeconds(holds ? seconds : undefined)} />
            )}
          </li>
        ))}
      </ul>
      {refusal?.control === kList && <p class="control-refusal" role="alert">{refusal.message}</p>}
      <div class="timeline-playhead"><Playhead seconds={seconds} time={time} /></div>
    </div>
  );
}
