import type { Vec2 } from "../protocol";

/** From the top left corner of the pane that the event's listener lies in. */
export function pixelOf(event: MouseEvent, pane = (event.currentTarget as Element).closest(".pane")!): Vec2 {
  const { left, top } = pane.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** Follows the pointer that went down until it goes up. `onEnd` learns whether it has moved, or only clicked. */
export function follow(down: PointerEvent, onMove: (pixel: Vec2) => void, onEnd?: (moved: boolean) => void): void {
  const pane = (down.currentTarget as Element).closest<HTMLElement>(".pane")!;
  const ending = new AbortController();
  let moved = false;
  down.stopPropagation();
  pane.setPointerCapture(down.pointerId);
  pane.addEventListener("pointermove", (event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 3;
    if (moved) onMove(pixelOf(event, pane));
  }, ending);
  pane.addEventListener("lostpointercapture", () => {
    ending.abort();
    onEnd?.(moved);
  }, ending);
}
