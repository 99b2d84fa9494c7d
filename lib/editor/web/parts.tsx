// The small parts that the screens around the controls share.
import { useSignal } from "@preact/signals";
import { ChevronDown, SunMoon, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { wordsOf } from "./api";
import { IconButton } from "./controls/widgets";

export function Labelled({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="form-field" role="group" aria-label={label}>
      <span class="form-label">{label}</span>
      {children}
      {hint && <small class="quiet">{hint}</small>}
    </div>
  );
}

export function Menu({ label, icon: Icon, active, children }: {
  label: string; icon: LucideIcon; active?: boolean;
  children: ComponentChildren | ((close: () => void) => ComponentChildren);
}): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const open = useSignal(false);
  const close = () => void (open.value = false);
  useEffect(() => {
    const closeFromOutside = (event: Event) => ref.current?.contains(event.target as Node) || close();
    addEventListener("pointerdown", closeFromOutside, true);
    return () => removeEventListener("pointerdown", closeFromOutside, true);
  }, []);
  return (
    <div ref={ref} class="drop-menu" onKeyDown={(event) => event.key === "Escape" && close()}>
      <button class={active ? "active" : ""} aria-expanded={open.value} onClick={() => (open.value = !open.value)}>
        <Icon />{label}<ChevronDown class="quiet" />
      </button>
      {open.value && (
        <div class="drop-sheet">
          {typeof children === "function" ? (children as (close: () => void) => ComponentChildren)(close) : children}
        </div>
      )}
    </div>
  );
}

/** A modal form. It closes once `onSubmit` has succeeded, and otherwise shows why not. */
export function Dialog({ title, action, disabled, onSubmit, onClose, children }: {
  title: string; action: string; disabled?: boolean; onSubmit: () => Promise<unknown>; onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  const busy = useSignal(false);
  const fault = useSignal("");
  useEffect(() => ref.current?.showModal(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    busy.value = true;
    onSubmit().then(onClose, (error) => (fault.value = wordsOf(error))).finally(() => (busy.value = false));
  };
  return (
    <dialog ref={ref} class="form-dialog" aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        {fault.value && <p class="form-fault" role="alert">{fault}</p>}
        <footer class="line">
          <button type="button" onClick={onClose}>Cancel</button>
          <button class="primary" disabled={disabled || busy.value}>{busy.value ? "Working…" : action}</button>
        </footer>
      </form>
    </dialog>
  );
}

export function ThemeButton(): JSX.Element {
  const toggle = () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (dataset.theme = isDark ? "light" : "dark"));
  };
  return <IconButton label="Light or dark" icon={SunMoon} onClick={toggle} />;
}

/**
 * Keys such as "f" or "ctrl+shift+z". A field that is being typed in keeps all but those for saving, and a
 * number's field gives up undo too.
 */
export function useKeys(actions: Record<string, () => unknown>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const target = event.target as HTMLElement;
      const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}`
        + event.key.toLowerCase();
      const types = target.matches("textarea, input:read-write");
      const mayLeave = key === "ctrl+s" || (key.startsWith("ctrl+") && target.role === "spinbutton");
      const presses = key === " " && target.matches(":focus-visible:is(button, select, input, summary)");
      if (!(key in latest.current) || event.defaultPrevented || document.querySelector("dialog:modal")) return;
      if ((types && !mayLeave) || presses) return;
      event.preventDefault();
      // What was typed is part of what is saved.
      if (types) target.blur();
      latest.current[key]();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
