// The line that marks the time. It is drawn on a canvas, since an element that moved on every frame would make the
// browser sort the whole page into layers each time.
import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { clamp } from "./values";

/** It fills its positioned parent, which spans `seconds`. */
export function Playhead({ seconds, time }: { seconds: number; time: ReadonlySignal<number> }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current!;
    const context = canvas.getContext("2d")!;
    const draw = () => {
      const unit = devicePixelRatio;
      const x = Math.round(clamp(time.peek() / seconds, 0, 1) * (canvas.width - unit));
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.fillStyle = "#98a1b6";
      context.fillRect(x, 0, unit, canvas.height);
      context.fillRect(x - 3 * unit, 0, 7 * unit, 6 * unit);
    };
    const sizing = new ResizeObserver(([{ contentRect }]) => {
      canvas.width = contentRect.width * devicePixelRatio;
      canvas.height = contentRect.height * devicePixelRatio;
      draw();
    });
    sizing.observe(canvas);
    const unsubscribe = time.subscribe(draw);
    return () => {
      sizing.disconnect();
      unsubscribe();
    };
  }, [time, seconds]);
  return <canvas ref={ref} class="playhead" />;
}
