// Short messages that come and go at the foot of the window.
import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, X } from "lucide-preact";
import type { JSX } from "preact";

import { stopped, wordsOf } from "./api";

interface Notice {
  words: string;
  tone: "good" | "error";
}

const notices = signal<Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function tell(words: string, tone: Notice["tone"] = "good"): void {
  const notice = { words, tone };
  notices.value = [...notices.peek().filter((other) => other.words !== words).slice(-2), notice];
  setTimeout(() => dismiss(notice), tone === "error" ? 15000 : 2500 + 50 * words.length);
}

/** Tells the user if `work` fails. A tool that has stopped is told of once, by the page itself. */
export async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!stopped.peek()) tell(wordsOf(error), "error");
    return undefined;
  }
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice} class={`notice line ${notice.tone}`}>
          {notice.tone === "good" ? <CircleCheck /> : <CircleAlert />}
          <span>{notice.words}</span>
          <button class="icon" aria-label="Dismiss" onClick={() => dismiss(notice)}><X /></button>
        </p>
      ))}
    </div>
  );
}
