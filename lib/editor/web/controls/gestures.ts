// Dragging and arrow keys, alike in every control: Shift makes both ten times finer, and each is one undo step.
import { useRef } from "preact/hooks";

/** For a drag, which outlives the rendering that started it, and must not bring back that one's values. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export interface Motion {
  /** Pixels since the press, with y up. */
  dx: number;
  dy: number;
  /** 0.1 with Shift, else 1. */
  fineness: number;
  gesture: symbol;
  event: PointerEvent;
}

const kSlackPixels = 3;

/** Follows the pointer from a press. `onEnd` learns whether it moved, or only clicked. */
export function drag(
  press: PointerEvent, onMove: (motion: Motion) => void, onEnd?: (moved: boolean) => void, buttons = [0],
): void {
  if (!buttons.includes(press.button)) return;
  press.stopPropagation();
  (press.currentTarget as Element).setPointerCapture(press.pointerId);
  const listening = new AbortController();
  const gesture = Symbol();
  let last = press;
  let [dx, dy] = [0, 0];
  const move = (event: PointerEvent) => {
    const [x, y] = [event.clientX - last.clientX, last.clientY - event.clientY];
    if (last === press && Math.hypot(x, y) < kSlackPixels) return;
    const fineness = event.shiftKey ? 0.1 : 1;
    [dx, dy, last] = [dx + x * fineness, dy + y * fineness, event];
    onMove({ dx, dy, fineness, gesture, event });
  };
  const end = () => {
    listening.abort();
    onEnd?.(last !== press);
  };
  addEventListener("pointermove", move, { signal: listening.signal });
  addEventListener("pointerup", end, { signal: listening.signal });
  addEventListener("pointercancel", end, { signal: listening.signal });
}

/** Where the pointer is in a box: 0 to 1 from its left, and from its bottom. */
export function shareOf(event: MouseEvent, box: DOMRect): [x: number, y: number] {
  return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
}

/** For an area that takes the pointer's place, from the press on. */
export function point(press: PointerEvent, onPoint: (x: number, y: number, gesture: symbol) => void): void {
  if (press.button !== 0) return;
  const box = (press.currentTarget as Element).getBoundingClientRect();
  const gesture = Symbol();
  onPoint(...shareOf(press, box), gesture);
  drag(press, ({ event }) => onPoint(...shareOf(event, box), gesture));
}

/** Keeps a key from the browser and from the page's shortcuts. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

const kArrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1], PageDown: [0, -10], PageUp: [0, 10],
};
let heldKey = Symbol();

/** Calls `onNudge` if the key is an arrow, with steps to the right and up. */
export function nudge(event: KeyboardEvent, onNudge: (x: number, y: number, gesture: symbol) => void): void {
  const arrow = kArrows[event.key];
  if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
  consume(event);
  if (!event.repeat) heldKey = Symbol();
  const fineness = event.shiftKey ? 0.1 : 1;
  onNudge(arrow[0] * fineness, arrow[1] * fineness, heldKey);
}

export const isDeleteKey = (event: KeyboardEvent) => event.key === "Delete" || event.key === "Backspace";
