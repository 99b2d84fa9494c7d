// A finding as a card, and which controls it is about.
import { CircleX, Info, TriangleAlert, Wrench } from "lucide-preact";
import type { Control, Finding, Severity } from "../protocol";
import "./finding.css";

const kIcons = { error: CircleX, warning: TriangleAlert, note: Info };

export function findingsAt(controls: Control[], findings: readonly Finding[]): Finding[] {
  const places = controls.flatMap((control) => control.places);
  return findings.filter(({ key, rule }) =>
    places.some((place) => key === place || key.startsWith(`${place}/`) || rule === place));
}

function SeverityIcon({ severity, tip }: { severity: Severity; tip?: string }) {
  const Icon = kIcons[severity];
  return <span class={`finding-icon ${severity}`} role="img" aria-label={severity} title={tip}><Icon /></span>;
}

/** The sign of the worst finding, if there is any. */
export function WorstFinding({ findings }: { findings: Finding[] }) {
  const [worst] = Object.keys(kIcons).flatMap((severity) => findings.filter((one) => one.severity === severity));
  return worst ? <SeverityIcon severity={worst.severity} tip={worst.message} /> : null;
}

export function FindingCard({ finding, showsLine, onFix }: {
  finding: Finding; showsLine?: boolean; onFix: (finding: Finding) => void;
}) {
  return (
    <article class={`finding-card ${finding.severity}`} aria-label={finding.rule}>
      <SeverityIcon severity={finding.severity} />
      <div>
        <p>{finding.message}</p>
        {finding.help && <p class="quiet">{finding.help}</p>}
        {showsLine && finding.line > 0 && <pre>{finding.line}: {finding.excerpt.trim()}</pre>}
        <footer class="line">
          <code>{finding.rule}</code>
          {finding.fix && <span class="quiet">{finding.fix === "keeps" ? "Keeps the look" : "Changes the look"}</span>}
          {finding.fix && <button onClick={() => onFix(finding)}><Wrench />Fix</button>}
        </footer>
      </div>
    </article>
  );
}
