// What CI will say of the asset as it now stands: its cost against a device, its count over time, and its findings.
import { CircleCheck, CircleX, Wand } from "lucide-preact";
import type { JSX } from "preact";

import type { Bench } from "./bench";
import { FindingCard } from "./controls/finding";
import { Playhead } from "./controls/playhead";
import "./gate.css";
import type { Finding, Meter, Survey } from "./protocol";

const kSeriesColors = ["#ff9347", "#4fb3ff", "#4fd18f", "#c792ff", "#f0c04a", "#ff6b9d"];

function rounded(number: number): string {
  return number.toLocaleString("en", { maximumFractionDigits: number >= 1 ? 1 : 2 });
}

export function amountOf({ value, limit, unit, words }: Meter): string {
  return words || `${rounded(value)}${limit === undefined ? "" : ` / ${rounded(limit)}`} ${unit}`.trim();
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function Gauge({ meter }: { meter: Meter }): JSX.Element {
  const share = meter.limit === undefined ? undefined : meter.value / (meter.limit || 1e-9);
  return (
    <div class={`gauge ${share === undefined || share <= 0.8 ? "" : share > 1 ? "error" : "warning"}`}>
      <span>{meter.name}</span>
      <b>{amountOf(meter)}</b>
      {share !== undefined && (
        <div role="meter" aria-label={meter.name} aria-valuenow={meter.value} aria-valuemax={meter.limit}>
          <i style={{ width: `${100 * Math.min(1, share)}%` }} />
        </div>
      )}
    </div>
  );
}

/** An effect's emitters are stacked, since the budget is for their sum. */
function Chart({ bench, survey }: { bench: Bench; survey: Survey }): JSX.Element {
  const { playback } = bench;
  const stacks = bench.asset.kind === "effect";
  const frames = Math.max(2, ...survey.series.map(({ values }) => values.length));
  const sums = new Array<number>(frames).fill(0);
  const tops = survey.series.map(({ values }) => values.map((value, at) => (stacks ? (sums[at] += value) : value)));
  const peak = tops.flat().reduce((most, value) => Math.max(most, value), 1);
  const limit = survey.meters[0]?.limit ?? Infinity;
  const top = 1.08 * (limit < 3 * peak ? Math.max(peak, limit) : peak);
  const stride = Math.ceil(frames / 300);
  const pointsOf = (values: number[]) =>
    values.flatMap((value, at) => (at % stride === 0 ? `${at},${top - value}` : [])).join(" ");
  const seek = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    if (event.buttons === 1) playback.seek(((event.clientX - left) / width) * frames);
  };
  const colorOf = (index: number) => kSeriesColors[index % kSeriesColors.length];
  return (
    <>
      <div class="line"><h3 class="heading grow">Over time</h3><span class="quiet">peak {rounded(peak)}</span></div>
      <div class="count-chart" role="img" aria-label="Count over time" onPointerDown={seek} onPointerMove={seek}>
        <svg viewBox={`0 0 ${frames - 1} ${top}`} preserveAspectRatio="none">
          {tops.map((values, index) => (
            <polyline
              key={index} style={{ color: colorOf(index) }} class={stacks ? "stacked" : ""}
              points={`0,${top} ${pointsOf(values)} ${frames},${top - (values.at(-1) ?? 0)} ${frames},${top}`}
            />
          )).reverse()}
          {limit < top && <line x2={frames} y1={top - limit} y2={top - limit} />}
        </svg>
        <Playhead seconds={playback.frames.value / playback.fps.value} time={playback.time} />
      </div>
      {survey.series.length > 1 && (
        <ul class="chart-key">
          {survey.series.slice(0, 12).map(({ name }, index) =>
            <li key={name} class="cut"><i style={{ background: colorOf(index) }} />{name}</li>)}
        </ul>
      )}
    </>
  );
}

function Verdict({ findings }: { findings: Finding[] }): JSX.Element {
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  const details = ["error", "warning", "note"].filter(count).map((severity) => counted(count(severity), severity));
  const fails = count("error") > 0;
  return (
    <div class={`verdict line ${fails ? "error" : ""}`}>
      {fails ? <CircleX /> : <CircleCheck />}
      <div>
        <b>{fails ? "Fails the gate" : "No errors"}</b>
        <p class="quiet">{details.join(", ") || "Nothing to report"}</p>
      </div>
    </div>
  );
}

function DeviceChoice({ bench }: { bench: Bench }): JSX.Element {
  const { profile: own, profiles } = bench.project;
  return (
    <select
      aria-label="Device" value={bench.view.value.profile}
      onChange={(event) => bench.look({ profile: event.currentTarget.value })}
    >
      <option value="">{own || "No device"}</option>
      {profiles.map(({ name }) => name !== own && <option key={name} value={name}>{name}</option>)}
    </select>
  );
}

function Notes({ bench }: { bench: Bench }): JSX.Element {
  const onInput = (event: Event) => {
    bench.notes.value = (event.currentTarget as HTMLTextAreaElement).value;
    void bench.keepNotes();
  };
  return <textarea aria-label="Notes" placeholder="Notes for the team" value={bench.notes} onInput={onInput} />;
}

export function Gate({ bench }: { bench: Bench }): JSX.Element {
  const survey = bench.survey.value;
  const findings = bench.findings.value;
  const rank = ({ severity }: Finding) => ["error", "warning", "note"].indexOf(severity);
  return (
    <aside class="gate" aria-label="Gate">
      <div class="gate-scroll" aria-busy={bench.isBehind}>
        <section>{findings ? <Verdict findings={findings} /> : <p class="verdict quiet line">Checking…</p>}</section>
        {bench.asset.kind !== "shader" && (
          <section>
            <div class="line"><h3 class="heading grow">Budget</h3><DeviceChoice bench={bench} /></div>
            {survey?.meters.map((meter) => <Gauge key={meter.name} meter={meter} />)}
          </section>
        )}
        {survey && survey.series.length > 0 && (
          <section>
            <Chart bench={bench} survey={survey} />
            {survey.suggestions.filter(({ emitter }) => emitter === bench.emitter.value?.id).map(({ label, edits }) => (
              <button
                key={label} title="Sets the selected emitter's pool to its peak, with 30% to spare"
                disabled={bench.isBehind} onClick={() => bench.draft.apply(edits, "")}
              >
                <Wand /><span class="cut">Suggested capacity: {label}</span>
              </button>
            ))}
          </section>
        )}
        {findings && findings.length > 0 && (
          <section aria-label="Findings">
            <h3 class="heading">Findings</h3>
            {findings.toSorted((a, b) => rank(a) - rank(b)).map((finding, index) => (
              <FindingCard
                key={index} finding={finding} showsLine={survey === null || bench.asset.kind === "shader"}
                onFix={() => bench.editing.fix(finding)}
              />
            ))}
          </section>
        )}
      </div>
      <Notes bench={bench} />
    </aside>
  );
}
