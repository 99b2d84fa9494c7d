// The column of controls, in groups, with their findings and a line of help.
import { type Signal, signal, useComputed, useSignal } from "@preact/signals";
import { ChevronRight, Lock, RotateCcw, Search, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { wordsOf } from "../api";
import type { Axes, Control, Finding, Vec2 } from "../protocol";
import { canReset, type Editing, reset, useValue } from "./editing";
import { Field } from "./fields";
import { FindingCard, findingsAt, WorstFinding } from "./finding";
import { listOf, same } from "./values";
import { complaints, IconButton, Prose, surroundings } from "./widgets";
import "./inspector.css";

const kCollapsedKey = "fxgate.collapsed-groups";

/** Storage may be switched off or hold anything. Groups are then only remembered until the page closes. */
function readCollapsed(): string[] {
  try {
    return listOf(JSON.parse(localStorage.getItem(kCollapsedKey) ?? "[]") as string[]).map(String);
  } catch {
    return [];
  }
}

const collapsed = signal(readCollapsed());

function setCollapsed(group: string, isCollapsed: boolean) {
  const others = collapsed.value.filter((one) => one !== group);
  collapsed.value = isCollapsed ? [...others, group] : others;
  try {
    localStorage.setItem(kCollapsedKey, JSON.stringify(collapsed.value));
  } catch {
    // See readCollapsed.
  }
}

interface RowProps {
  control: Control;
  findings: Finding[];
  editing: Editing;
  /** The name of the control whose help is shown. */
  pointedAt: Signal<string>;
}

function Row({ control, findings, editing, pointedAt }: RowProps) {
  const [value, onChange] = useValue(editing, control);
  const [complaint, complain] = useState("");
  const refusal = useComputed(() => (editing.refusal.value?.control === control.name ? editing.refusal.value : null));
  const message = complaint || refusal.value?.message;
  const isChanged = canReset(control);
  const isOptional = control.fallback === null && !control.isTrial;
  const showHelp = () => { pointedAt.value = control.name; };
  return (
    <div class="control" onPointerEnter={showHelp} onFocusIn={showHelp}>
      <fieldset class="control-grid" disabled={control.locked !== ""} aria-description={control.help}
        data-changed={isChanged} data-optional={isOptional}>
        <span class="control-label">{control.label}</span>
        <complaints.Provider value={complain}>
          <Field control={control} label={control.label} value={value} onChange={onChange} />
        </complaints.Provider>
        {isChanged && (
          <IconButton icon={isOptional ? X : RotateCcw} label={`${isOptional ? "Unset" : "Reset"} ${control.label}`}
            onClick={() => reset(editing, control)} />
        )}
      </fieldset>
      {control.locked && <p class="control-locked quiet"><Lock />{wordsOf(control.locked)}</p>}
      {message && <p class="control-refusal" role="alert">{message}</p>}
      {findings.map((finding, i) => <FindingCard key={i} finding={finding} onFix={() => editing.fix(finding)} />)}
    </div>
  );
}

/** The same object for as long as its content is the same. */
function useSteady<T>(value: T): T {
  const steady = useRef(value);
  if (!same(steady.current, value)) steady.current = value;
  return steady.current;
}

/** Each answer of the tool brings all controls anew, though a drag changes only one. */
function SteadyRow({ editing, pointedAt, ...rest }: RowProps) {
  const [control, findings] = [useSteady(rest.control), useSteady(rest.findings)];
  return useMemo(() => <Row {...{ control, findings, editing, pointedAt }} />, [control, findings, editing, pointedAt]);
}

function Help({ controls, pointedAt }: { controls: Control[]; pointedAt: Signal<string> }) {
  const control = controls.find(({ name }) => name === pointedAt.value);
  return (
    <footer class="inspector-help">
      {control ? (
        <p><b>{control.label}</b>{control.unit && ` (${control.unit})`} <Prose text={control.help} /></p>
      ) : <p>Drag a number to change it, or click it to type. Hold Shift for finer steps.</p>}
    </footer>
  );
}

/** One that few effects need starts folded, and opens by itself once it is set or found at fault. */
function Group({ members, findings, isFiltered, children }: {
  members: Control[]; findings: readonly Finding[]; isFiltered: boolean; children: () => ComponentChildren;
}) {
  const { group } = members[0];
  const found = findingsAt(members, findings);
  const isInUse = found.length > 0 || members.some((one) => !one.isExtra || !same(one.value, one.fallback));
  // It must not fold under the pointer when its last value is reset.
  const [wasWanted, setWanted] = useState(false);
  useLayoutEffect(() => setWanted((was) => was || isInUse), [isInUse]);
  const isOpen = !group || isFiltered || ((isInUse || wasWanted) && !collapsed.value.includes(group));
  const toggle = () => {
    setWanted(!isOpen);
    if (isInUse || !isOpen) setCollapsed(group, isOpen);
  };
  return (
    <section class="inspector-group" aria-label={group}>
      {group && (
        <h3>
          <button aria-expanded={isOpen} onClick={toggle}>
            <ChevronRight /><span class="heading grow cut">{group}</span>
            {!isOpen && <WorstFinding findings={found} />}
          </button>
        </h3>
      )}
      {isOpen && children()}
    </section>
  );
}

function groupsOf(controls: Control[]): Control[][] {
  const groups: Control[][] = [];
  for (const control of controls) {
    if (groups.at(-1)?.[0].group !== control.group) groups.push([]);
    groups[groups.length - 1].push(control);
  }
  return groups;
}

export function Inspector({ controls, emitter, findings, editing, launchAxes = [1, 0, 0, 1] }: {
  controls: Control[]; emitter: string; findings: readonly Finding[]; editing: Editing; launchAxes?: Axes;
}) {
  const [filter, setFilter] = useState("");
  const pointedAt = useSignal("");
  const texture = editing.textureOf(emitter);
  const isPolar = controls.some(({ key }) => key === "angularSpeed");
  const signs = useSteady<Vec2>([isPolar || launchAxes[0] >= 0 ? 1 : -1, launchAxes[3] >= 0 ? 1 : -1]);
  const around = useMemo(() => ({ editing, texture, isPolar, signs }), [editing, texture, isPolar, signs]);
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = controls.filter(({ label, key, name, group }) =>
    words.every((word) => `${label} ${key || name} ${group}`.toLowerCase().includes(word)));
  return (
    <div class="inspector-column">
      <label class="inspector-filter">
        <Search />
        <input type="search" aria-label="Filter the controls" placeholder="Filter" value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)} />
      </label>
      <div class="inspector-groups">
        <surroundings.Provider value={around}>
          {groupsOf(shown).map((members) => (
            <Group key={`${members[0].group} ${members[0].name}`} members={members} findings={findings}
              isFiltered={words.length > 0}>
              {() => members.map((control) => (
                <SteadyRow key={`${emitter} ${control.name}`} findings={findingsAt([control], findings)}
                  {...{ control, editing, pointedAt }} />
              ))}
            </Group>
          ))}
        </surroundings.Provider>
        {shown.length === 0 && <p class="inspector-empty quiet">{filter ? "Nothing matches." : "Nothing to set."}</p>}
      </div>
      <Help controls={controls} pointedAt={pointedAt} />
    </div>
  );
}
