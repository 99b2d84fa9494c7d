// Time from left to right: a ruler that scrubs, and the list of emitters, each with its track.
import { type ReadonlySignal, useSignalEffect } from "@preact/signals";
import { ArrowDown, ArrowUp, Copy, Eye, EyeOff, Focus, Plus, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit, Finding, Json, Panel } from "../protocol";
import type { Editing } from "./editing";
import { findingsAt, WorstFinding } from "./finding";
import { consume, drag, isDeleteKey, nudge, point } from "./gestures";
import { Playhead } from "./playhead";
import { Track } from "./track";
import { clamp, formatNumber, membersOf, percent, snap, textOf, tidy, tidyStep } from "./values";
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

export function Timeline(props: RulerProps & {
  panel: Panel;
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
  const insert = (emitter: Json, index: number) => {
    const id = freshId(textOf(membersOf(emitter).id) || "emitter", ids);
    edit("insert", `${kList}[${index}]`, JSON.stringify({ ...membersOf(emitter), id }));
    onSelect(id);
  };
  const move = (from: number, to: number) => {
    if (isList && to !== from && to in ids) edit("move", `${kList}.${ids[from]}`, String(to));
  };
  const remove = (index: number) => {
    if (!isList || ids.length === 1) return;
    edit("remove", `${kList}.${ids[index]}`);
    onSelect(ids[index + 1] ?? ids[index - 1]);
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

  return (
    <div class="timeline-box" data-bare={ids.length === 0 && !isList}>
      <div class="timeline-row timeline-top">
        <div class="timeline-head">
          <span class="heading grow cut">{isList ? "Emitters" : "Emitter"}</span>
          {isList && (
            <>
              <IconButton icon={Plus} label="Add an emitter" onClick={() => insert(panel.newEmitter, ids.length)} />
              <IconButton icon={Copy} label="Copy the emitter" disabled={current < 0}
                onClick={() => insert(panel.emitters[current].whole, current + 1)} />
              <IconButton icon={ArrowUp} label="Move the emitter up" tip="Move up: drawn earlier, behind"
                disabled={current < 1} onClick={() => move(current, current - 1)} />
              <IconButton icon={ArrowDown} label="Move the emitter down" tip="Move down: drawn later, in front"
                disabled={current < 0 || current === ids.length - 1} onClick={() => move(current, current + 1)} />
              <IconButton icon={Trash2} label="Delete the emitter" disabled={current < 0 || ids.length === 1}
                onClick={() => remove(current)} />
            </>
          )}
        </div>
        <Ruler seconds={seconds} time={time} onSeek={props.onSeek} />
      </div>
      <ul class="timeline-rows" aria-label="Emitters">
        {panel.emitters.map(({ id, controls }, i) => (
          <li key={id} class="timeline-row" aria-current={id === selected} data-drop={dropSide(i)}
            data-muted={hasSolo ? !soloed.has(id) : hidden.has(id)}>
            <div class="timeline-head">
              <button class="timeline-name" title={id} onClick={() => onSelect(id)}
                onPointerDown={(event) => isList && dragRow(event, i)} onKeyDown={(event) => onRowKey(event, i)}>
                <span class="cut">{id}</span>
              </button>
              <WorstFinding findings={findingsAt(controls, findings)} />
              <IconButton icon={Focus} label={`Solo ${id}`} pressed={soloed.has(id)} onClick={() => props.onSolo(id)} />
              <IconButton icon={hidden.has(id) ? EyeOff : Eye} label={`Hide ${id}`} pressed={hidden.has(id)}
                onClick={() => props.onHide(id)} />
            </div>
            <Track {...{ id, controls, seconds, editing }} onPress={() => onSelect(id)}
              onHold={(holds) => holdSeconds(holds ? seconds : undefined)} />
          </li>
        ))}
      </ul>
      {refusal?.control === kList && <p class="control-refusal" role="alert">{refusal.message}</p>}
      <div class="timeline-playhead"><Playhead seconds={seconds} time={time} /></div>
    </div>
  );
}
