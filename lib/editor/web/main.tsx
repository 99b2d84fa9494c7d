// Starts the page, and shows the library or the editor as the address says.
import "./theme.css";
import "./shell.css";

import { effect, signal } from "@preact/signals";
import { CircleAlert, Unplug } from "lucide-preact";
import { render, type JSX } from "preact";

import { Refusal, call, stopped, wordsOf } from "./api";
import { Bench } from "./bench";
import { Editor } from "./editor";
import { Library } from "./library";
import { Notices, attempt } from "./notices";
import { addressOf, goTo, nameOf, openId, project, refreshProject } from "./project";

/** What is open, or why it is not. */
const bench = signal<Bench | string | undefined>(undefined);

/** Until what was open has stored its draft. */
let closing: Promise<unknown> = Promise.resolve();

async function open(id: string): Promise<Bench> {
  await closing;
  const current = project.value?.assets.some((asset) => asset.id === id) ? project.value : await refreshProject();
  const asset = current.assets.find((each) => each.id === id);
  const opening = asset && (await call("open", { id }));
  if (!opening || (opening.version === "" && !opening.draft)) {
    throw new Refusal(`${id} is not there. If it was renamed, unsaved edits come back under its new name.`);
  }
  return new Bench(current, asset, opening);
}

function followAddress(): () => void {
  const id = openId.value;
  let isCurrent = true;
  document.title = id ? `${nameOf(id)} · fxgate` : "fxgate";
  const opened = id ? open(id).catch(wordsOf) : undefined;
  void opened?.then((result) => isCurrent && (bench.value = result));
  return () => {
    isCurrent = false;
    // That takes what has been typed.
    (document.activeElement as HTMLElement | null)?.blur();
    bench.value = undefined;
    closing = opened?.then((result) => (result instanceof Bench ? result.close() : undefined)) ?? closing;
    if (id && !openId.peek()) void closing.then(() => attempt(refreshProject));
  };
}

function Screen(): JSX.Element | null {
  if (bench.value instanceof Bench) return <Editor key={bench.value} bench={bench.value} />;
  if (bench.value !== undefined) {
    return (
      <div class="screen emptiness" role="alert">
        <CircleAlert /><h2>{bench.value}</h2><a href={addressOf("")}>Back to the library</a>
      </div>
    );
  }
  return project.value && openId.value === "" ? <Library project={project.value} /> : null;
}

function Page(): JSX.Element {
  return (
    <>
      <div inert={stopped.value}><Screen /></div>
      <Notices />
      {stopped.value && (
        <div class="stopped emptiness" role="alert">
          <Unplug />
          <h2>fxgate has stopped</h2>
          <p>Run <code>fxgate edit</code> again. Your unsaved work comes back in the page that it opens.</p>
        </div>
      )}
    </>
  );
}

const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;
// A file that is dropped beside its place would replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
// The user may have added effects or textures meanwhile.
addEventListener("focus", () => void attempt(refreshProject));
setInterval(() => openId.value === "" && void attempt(() => call("poll", { id: "" })), 1000);

render(<Page />, document.body);
void attempt(async () => {
  const { first } = await refreshProject();
  if (first && location.hash === "") goTo(first);
  effect(followAddress);
});
