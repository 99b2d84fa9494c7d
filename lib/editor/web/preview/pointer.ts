import { drag } from "../controls/gestures";
import type { Vec2 } from "../protocol";

/** From the top left corner of the pane that the event's listener lies in. */
export function pixelOf(event: MouseEvent, pane = (event.currentTarget as Element).closest(".pane")!): Vec2 {
  const { left, top } = pane.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** A `drag` with any button, in the pane's pixels. */
export function follow(
  press: PointerEvent, onMove: (pixel: Vec2, gesture: symbol) => void, onEnd?: (moved: boolean) => void,
): void {
  const pane = (press.currentTarget as Element).closest(".pane")!;
  drag(press, ({ event, gesture }) => onMove(pixelOf(event, pane), gesture), onEnd, [0, 1, 2]);
}
