// The small parts that the fields are made of.
import type { LucideIcon } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Control, Json, Vec2 } from "../protocol";
import type { Editing, OnChange } from "./editing";
import { consume } from "./gestures";
import { clamp } from "./values";
import "./widgets.css";

/** A field fills the cell beside its control's label, and may add `Part`s and wide rows below. */
export interface FieldProps {
  control: Control;
  /** The accessible name, or the start of those of its parts. */
  label: string;
  value: Json;
  onChange: OnChange;
}

/** What a field knows of the inspector around it. */
export interface Surroundings {
  editing: Editing;
  /** The emitter's texture, for an img. */
  texture?: string;
  /** Whether angles are places on an orbit, where 0 is left. */
  isPolar: boolean;
  /** -1 for an axis along which particles go the other way than their angle says. */
  signs: Vec2;
}
export const surroundings = createContext<Surroundings | undefined>(undefined);

/** Shows at the control why a value was not taken. "" takes the message away. */
export const complaints = createContext<(message: string) => void>(() => undefined);

export function Part({ label, children }: { label: string; children: ComponentChildren }) {
  return <><span class="control-part cut" title={label}>{label}</span><div class="control-cell">{children}</div></>;
}

export function IconButton({ icon: Icon, label, tip, pressed, disabled, onClick }: {
  icon: LucideIcon; label: string; tip?: string; pressed?: boolean; disabled?: boolean; onClick: () => void;
}) {
  return (
    <button class="icon" aria-label={label} title={tip ?? label} aria-pressed={pressed} disabled={disabled}
      onClick={onClick}><Icon /></button>
  );
}

export function Segments<Value>({ label, options, value, onChange }: {
  label?: string; options: [value: Value, face: ComponentChildren][]; value: Value; onChange: (value: Value) => void;
}) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, face], i) => (
        <button key={i} type="button" aria-pressed={option === value}
          onClick={() => option !== value && onChange(option)}>
          {face}
        </button>
      ))}
    </div>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return <button class="control-switch" role="switch" aria-label={label} aria-checked={on}
    onClick={() => onChange(!on)} />;
}

/** The cell of a value that may be absent, and is. */
export function NotSet({ label, onSet }: { label: string; onSet: () => void }) {
  return (
    <div class="control-cell">
      <Switch label={label} on={false} onChange={onSet} /><span class="quiet">Not set</span>
    </div>
  );
}

/**
 * The attributes of an input whose text counts on Enter or on leaving it, and is dropped on Escape. `take` gives the
 * reason if it refuses the text, which then stays to be corrected.
 */
export function useTyping(shown: string, take: (text: string) => string | void) {
  const complain = useContext(complaints);
  const [typed, setTyped] = useState<{ text: string; isRefused?: boolean }>();
  const drop = () => {
    if (typed) complain("");
    setTyped(undefined);
  };
  const finish = () => {
    if (!typed) return;
    drop();
    const reason = typed.text === shown ? undefined : take(typed.text);
    if (!reason) return;
    setTyped({ ...typed, isRefused: true });
    complain(reason);
  };
  useLayoutEffect(drop, [shown]);
  return {
    "type": "text" as const,
    "autocomplete": "off",
    "spellcheck": false,
    "value": typed?.text ?? shown,
    "aria-invalid": typed?.isRefused,
    "onInput": (event: { currentTarget: HTMLInputElement }) => setTyped({ text: event.currentTarget.value }),
    "onBlur": finish,
    "onKeyDown": (event: KeyboardEvent) => {
      if (!typed || (event.key !== "Enter" && event.key !== "Escape")) return;
      consume(event);
      (event.key === "Enter" ? finish : drop)();
    },
  };
}

/** A button that opens a panel beside itself. `children` is only called while that is open. */
export function Popover({ label, face, look, children }: {
  label: string; face: ComponentChildren; look: string; children: (close: () => void) => ComponentChildren;
}) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [anchor, element] = [button.current, panel.current];
    if (!isOpen || !anchor || !element) return undefined;
    const placing = new ResizeObserver(() => {
      const { left, top, bottom } = anchor.getBoundingClientRect();
      const { offsetWidth: width, offsetHeight: height } = element;
      element.style.left = `${clamp(left, 8, innerWidth - width - 8)}px`;
      element.style.top = `${bottom + height + 14 < innerHeight ? bottom + 6 : Math.max(top - height - 6, 8)}px`;
    });
    placing.observe(element);
    return () => placing.disconnect();
  }, [isOpen]);
  return (
    <>
      <button ref={button} class={look} aria-label={label} title={label} popovertarget={id}>{face}</button>
      <div ref={panel} id={id} class="control-popover" popover="auto" role="dialog" aria-label={label}
        onBeforeToggle={(event) => setOpen(event.newState === "open")}>
        {isOpen && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

/** Text in which `this` is set as code. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, i) => (i % 2 ? <code key={i} class="control-code">{part}</code> : part))}</>;
}
