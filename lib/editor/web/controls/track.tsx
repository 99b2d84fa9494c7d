// When one emitter emits: a bar for its stream, marks for its bursts, and tails for the life of the last particles.
import { Infinity as Endless, Repeat } from "lucide-preact";
import { Fragment } from "preact";
import { useRef } from "preact/hooks";
import type { Control } from "../protocol";
import { type Editing, type OnChange, useValue } from "./editing";
import { drag, nudge } from "./gestures";
import {
  boundsOf, clamp, formatNumber, kForever, listOf, membersOf, numberOf, percent, snap, textOf, tidy, tidyStep,
} from "./values";

/** More repeats than this could not be told apart. */
const kMostEchoes = 120;

const kOccasions: Record<string, string> = {
  death: "At each death in", birth: "At each birth in", collision: "At each collision in", path: "Along the paths of",
};

/** A sub-emitter has no times of its own, so this shows when its particles live. */
export function ChildTrack({ parent, controls, counts, onPress }: {
  parent: string; controls: Control[]; counts: number[]; onPress: () => void;
}) {
  const valueOf = (key: string) => textOf(controls.find((control) => control.key === key)?.value);
  const [first, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  // A component's only sub-emitter is its trails.
  const isTrail = !valueOf("bornOn") || (valueOf("facing") === "trail" && valueOf("bornOn") === "path");
  return (
    <div class="track" onPointerDown={onPress}>
      {first >= 0 && (
        <i class="track-lives"
          style={{ left: percent(first / counts.length), width: percent((last + 1 - first) / counts.length) }} />
      )}
      <span class="track-words cut">{isTrail ? "Trails of" : kOccasions[valueOf("bornOn")]} {parent}</span>
    </div>
  );
}

export function Track({ id, controls, seconds, editing, onPress, onHold }: {
  id: string; controls: Control[]; seconds: number; editing: Editing;
  onPress: () => void;
  /** A drag starts or ends. */
  onHold: (holds: boolean) => void;
}) {
  const track = useRef<HTMLDivElement>(null);
  const find = (key: string) => controls.find((control) => control.key === key);
  const [delayValue, setDelay] = useValue(editing, find("delay"));
  const [durationValue, setDuration] = useValue(editing, find("duration"));
  const [burstsValue, setBursts] = useValue(editing, find("bursts"));
  const delay = numberOf(delayValue);
  const bursts = listOf(burstsValue).map(membersOf);
  const isEndless = (durationValue ?? kForever) === kForever;
  const duration = isEndless ? Math.max(seconds - delay, 0) : Math.max(numberOf(durationValue), 0);
  const life = boundsOf(find("life")?.value ?? 0)[1];
  const firstBurst = numberOf(find("burst")?.value);
  const rate = find("rate");
  // In a legacy file, 0 leaves the rate to the engine.
  const streams = rate?.value !== 0 || rate.keys !== null || numberOf(find("rateOverDistance")?.value) > 0;
  const loops = find("loop")?.value === true && !isEndless && duration > 0;
  const rounds = loops ? clamp(Math.ceil((seconds - delay) / duration) - 1, 0) : 0;

  const at = (time: number) => ({ left: percent(clamp(time / seconds, 0, 1)) });
  const during = (from: number, length: number) =>
    ({ ...at(from), width: percent(clamp(length, 0, Math.max(seconds - from, 0)) / seconds) });
  const tail = (from: number) => <i class="track-tail" style={during(from, life)} />;

  /** The attributes of something that sets a time by being dragged; none if the control is absent or locked. */
  const slider = (key: string, label: string, value: number, set: OnChange<number>) => find(key)?.locked === "" && {
    "role": "slider" as const,
    "tabindex": 0,
    "aria-label": `${label} of ${id}`,
    "aria-valuenow": value,
    "aria-valuemin": 0,
    "title": `${label}: ${key === "duration" && isEndless ? "for ever" : `${formatNumber(value)} s`}`,
    "onKeyDown": (event: KeyboardEvent) =>
      nudge(event, (x, y, gesture) => set(Math.max(tidy(value + (x + y) / 10), 0), gesture)),
    "onPointerDown": (event: PointerEvent) => {
      const perPixel = seconds / track.current!.clientWidth;
      onPress();
      drag(event, ({ dx, fineness, gesture }) => {
        onHold(true);
        set(Math.max(snap(value + dx * perPixel, tidyStep(perPixel * 5 * fineness)), 0), gesture);
      }, () => onHold(false));
    },
  };

  return (
    <div ref={track} class="track" onPointerDown={onPress}>
      {delay > 0 && <i class="track-wait" style={during(0, delay)} />}
      {rounds > 0 && (
        <i class="track-rounds" style={{
          ...during(delay + duration, seconds),
          backgroundSize: percent(Math.max(duration / (seconds - delay - duration), 1 / kMostEchoes)),
        }} />
      )}
      {(streams || loops) && (
        <>
          {!isEndless && !loops && tail(delay + duration)}
          <span class="track-bar" data-endless={isEndless} data-hollow={!streams} style={during(delay, duration)}
            {...slider("delay", "Delay", delay, setDelay)}>
            {isEndless && <Endless />}{loops && <Repeat role="img" aria-label={`${id} loops`} />}
          </span>
          <span class="track-edge" style={at(delay + duration)}
            {...slider("duration", "Duration", tidy(duration), setDuration)} />
        </>
      )}
      {firstBurst > 0 && (
        <>
          {tail(delay)}
          <span class="track-mark" style={at(delay)}
            {...slider("delay", streams || loops ? "Start" : "Delay", delay, setDelay)} />
        </>
      )}
      {bursts.map((burst, i) => {
        const [time, interval] = [numberOf(burst.time), numberOf(burst.interval)];
        const room = loops ? Math.min(duration - 1e-6, seconds - delay) : seconds - delay;
        const fit = interval > 0 ? Math.floor((room - time) / interval) : 0;
        const repeats = clamp(burst.cycles === kForever ? fit : Math.min(numberOf(burst.cycles) - 1, fit), 0);
        const stride = Math.ceil(repeats / kMostEchoes) || 1;
        return (
          <Fragment key={i}>
            {tail(delay + time + repeats * interval)}
            {Array.from({ length: Math.floor(repeats / stride) }, (_, n) => (
              <i key={n} class="track-mark track-echo" style={at(delay + time + (n + 1) * stride * interval)} />
            ))}
            <span class="track-mark" style={at(delay + time)} {...slider("bursts", `Burst ${i + 1}`, time,
              (next, gesture) => setBursts(bursts.with(i, { ...burst, time: next }), gesture))} />
          </Fragment>
        );
      })}
    </div>
  );
}
