// The editor and the files: saving, undo, changes from outside, unsaved work, and what else it writes.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";

import { editorSuite, eventually } from "./editor_support.js";
import { effect, kMarkup } from "./support.js";

const kText = `{
\t"version": 2, "tag": "ours",
\t"emitters": [
\t\t{"id": "a", "maxParticles": 200, "rate": 60.0, "life": 1,
\t\t "speed": 100, "size": 20}
\t]
}
`.replaceAll("\n", "\r\n");

describe("the editor's saving", () => {
  const atDesk = editorSuite();
  const shows = (desk, label, text) =>
    eventually(async () => assert.equal(await desk.field(label).inputValue(), text));
  const stored = (desk) =>
    eventually(() => assert.equal(fs.readdirSync(desk.project.path(".fxgate/drafts")).length, 1));

  const draftText = ({ project }) => project.read(`.fxgate/drafts/${fs.readdirSync(project.path(".fxgate/drafts"))}`);

  async function openText(desk) {
    desk.project.write("a.fx.json", kText);
    await desk.open("a.fx.json");
  }

  /** Speed is changed here, and size outside. Gives both texts. */
  async function clash(desk) {
    await openText(desk);
    await desk.type("Speed", 150);
    await stored(desk);
    const theirs = kText.replace('"size": 20', '"size": 33');
    desk.project.write("a.fx.json", theirs);
    await desk.page.getByText("The file has changed outside").waitFor();
    return { mine: kText.replace("100", "150"), theirs };
  }

  async function keptCopy(desk) {
    const notice = await desk.page.getByText("version is kept as").textContent();
    return desk.project.read(notice.split(" as ")[1]);
  }

  it("changes one number of JSON, and undoes past the save", atDesk(async (desk) => {
    await openText(desk);
    await desk.type("Speed", 150);
    await desk.page.keyboard.press("Control+s");
    await eventually(() => assert.equal(desk.project.read("a.fx.json"), kText.replace("100", "150")));
    await desk.button("Undo").click();
    await shows(desk, "Speed", "100");
    await desk.save();
    assert.equal(desk.project.read("a.fx.json"), kText);
    await desk.button("Redo").click();
    await shows(desk, "Speed", "150");
  }));

  it("keeps the spelling and the unknown keys inside a value", atDesk(async (desk) => {
    const text = kText.replace("20}", '{"end": {"spread": 0.0, "base": 5, "by": "me"}, "start": 20, "n": 1}}');
    desk.project.write("a.fx.json", text);
    await desk.open("a.fx.json");
    await desk.type("Size end", 7);
    await desk.save();
    assert.equal(desk.project.read("a.fx.json"), text.replace('"base": 5', '"base": 7'));
  }));

  for (const file of ["comet.plist", "bubbles.pex"]) {
    it(`changes one line of ${file}, and offers only what it can hold`, atDesk(async (desk) => {
      desk.copy("effects/legacy", ".");
      const before = desk.project.read(file).split("\n");
      await desk.open(file);
      await desk.type("Speed spread", 12.5);
      await desk.save();
      const after = desk.project.read(file).split("\n");
      assert.equal(after.length, before.length);
      assert.match(after.filter((line, index) => line !== before[index]).join("|"), /^[^|]*[>"]12\.5[<"][^|]*$/);
      assert.equal(await desk.field("Drag").count() + await desk.button("Add an emitter").count(), 0);
    }));
  }

  it("reloads a change from outside in place", atDesk(async (desk) => {
    await openText(desk);
    desk.project.write("a.fx.json", kText.replace("100", "77"));
    await shows(desk, "Speed", "77");
    assert.deepEqual([await desk.button("Save").isDisabled(), await desk.button("Undo").isDisabled()], [true, true]);
  }));

  it("keeps what was typed but not entered, on leaving and on reloading", atDesk(async (desk) => {
    await openText(desk);
    await desk.field("Speed").fill("155");
    await desk.page.getByRole("link", { name: "Library" }).click();
    await desk.page.locator("a.card", { hasText: "Unsaved" }).click();
    await shows(desk, "Speed", "155");
    await desk.field("Life").fill("3");
    await desk.page.goto("about:blank");
    await eventually(() => assert.match(draftText(desk), /a\.life/));
    await desk.open("a.fx.json");
    await shows(desk, "Life", "3");
  }));

  it("merges inside a value, and puts a colleague's notes before ours", atDesk(async (desk) => {
    const text = (start, end) => kText.replace("20}", `{"start": ${start}, "end": ${end}}}`);
    desk.project.write("a.fx.json", text(20, 5));
    await desk.open("a.fx.json");
    await desk.type("Size end", 7);
    await stored(desk);
    desk.project.write("a.fx.json", text(99, 5));
    desk.project.write("a.editor.json", { version: 1, editorState: { effect: { editorNotes: "theirs" } } });
    await desk.button("Put my edits on theirs").click();
    await shows(desk, "Size start", "99");
    await desk.save();
    assert.equal(desk.project.read("a.fx.json"), text(99, 7));
    await desk.page.getByLabel("Notes").fill("ours");
    await eventually(() => assert.match(desk.project.read("a.editor.json"), /"theirs\\nours"/));
  }));

  it("follows a prefab that changes outside the open component", atDesk(async (desk) => {
    const prefab = (name, speed) => JSON.stringify([
      { __type__: "cc.Prefab", _name: name, data: { __id__: 1 } },
      { __type__: "cc.Node", _name: "Root", _components: [{ __id__: 2 }] },
      { __type__: "cc.ParticleSystem2D", node: { __id__: 1 }, _custom: true, speed },
    ], null, 2);
    desk.project.write("a.prefab", prefab("old", 70));
    await desk.open("a.prefab#Root");
    await desk.type("Speed", 111);
    await stored(desk);
    const before = draftText(desk);
    desk.project.write("a.prefab", prefab("new", 70));
    await eventually(() => assert.notEqual(draftText(desk), before));
    await desk.save();
    assert.equal(desk.project.read("a.prefab"), prefab("new", 111));
  }));

  it("keeps an embedded image under a typed name, and asks what 1,000 means", atDesk(async (desk) => {
    desk.copy("effects/legacy/petals.plist");
    const before = desk.project.read("petals.plist");
    assert.match(before, /textureImageData/);
    await desk.open("petals.plist");
    await desk.type("Max particles", "1,000");
    await desk.page.getByText("Write 1000 or 1.").waitFor();
    await desk.page.keyboard.press("Escape");
    await desk.page.getByRole("textbox", { name: "Texture", exact: true }).fill("other.png");
    await desk.page.keyboard.press("Enter");
    await desk.save();
    assert.equal(desk.project.read("petals.plist"), before.replace(/>[^<]*\.png</, ">other.png<"));
  }));

  it("saves nothing over a conflict, and merges on request", atDesk(async (desk) => {
    const { theirs } = await clash(desk);
    await desk.button("Save").click();
    await desk.page.getByText("Nothing was saved").waitFor();
    assert.equal(desk.project.read("a.fx.json"), theirs);
    await desk.button("Put my edits on theirs").click();
    await shows(desk, "Size value", "33");
    await desk.save();
    assert.equal(desk.project.read("a.fx.json"), theirs.replace("100", "150"));
  }));

  it("keeps mine, and a copy of theirs", atDesk(async (desk) => {
    const { mine, theirs } = await clash(desk);
    await desk.button("Keep mine").click();
    assert.equal(await keptCopy(desk), theirs);
    await eventually(() => assert.equal(desk.project.read("a.fx.json"), mine));
  }));

  it("takes theirs, and keeps a copy of mine", atDesk(async (desk) => {
    const { mine, theirs } = await clash(desk);
    await desk.button("Take theirs").click();
    assert.equal(await keptCopy(desk), mine);
    await shows(desk, "Speed", "100");
    assert.equal(desk.project.read("a.fx.json"), theirs);
  }));

  it("keeps unsaved work through a reload and a restart, and says when the tool stops", atDesk(async (desk) => {
    await openText(desk);
    await desk.type("Speed", 150);
    await stored(desk);
    await desk.page.reload();
    await shows(desk, "Speed", "150");
    await desk.tool.stop();
    await desk.page.getByText("fxgate has stopped").waitFor();
    assert.equal(desk.project.read("a.fx.json"), kText);

    desk.project.write("a.fx.json", kText.replace('"size": 20', '"size": 33'));
    desk.tool = undefined;
    await desk.open("a.fx.json");
    desk.faults = desk.faults.filter((fault) => !fault.includes("net::ERR_"));
    await shows(desk, "Speed", "150");
    await desk.button("Put my edits on theirs").click();
    await shows(desk, "Size value", "33");
    await desk.save();
    await eventually(() => assert.deepEqual(fs.readdirSync(desk.project.path(".fxgate/drafts")), []));
  }));

  it("opens the draft, the notes and the view of an earlier release", atDesk(async (desk) => {
    desk.copy("../tests/fixtures/frozen/0.2/editor", ".");
    desk.copy("../tests/fixtures/frozen/0.2/editor/drafts", ".fxgate/drafts");
    await desk.open("a.fx.json");
    await shows(desk, "Speed", "150");
    assert.equal(await desk.page.getByLabel("Notes").inputValue(), "a note");
    assert.equal(await desk.page.getByLabel("Device").inputValue(), "mobile");
  }));

  it("opens a broken file with its finding, and recovers when it is mended", atDesk(async (desk) => {
    desk.project.write("a.fx.json", kText.replace('"life": 1,', '"life": 1'));
    await desk.open("a.fx.json");
    await desk.page.getByText("This does not play").waitFor();
    await desk.page.getByLabel("Findings").getByText('5: "speed": 100').waitFor();
    desk.project.write("a.fx.json", kText);
    await shows(desk, "Speed", "100");
    await desk.page.getByText("This does not play").waitFor({ state: "detached" });
  }));

  it("says why a read-only file is not saved", atDesk(async (desk) => {
    await openText(desk);
    fs.chmodSync(desk.project.path("a.fx.json"), 0o444);
    await desk.type("Speed", 150);
    await desk.button("Save").click();
    await desk.page.getByText("read-only").waitFor();
    assert.equal(desk.project.read("a.fx.json"), kText);
  }));

  it("fits a budget and a pool by one click each", atDesk(async (desk) => {
    desk.project.write("a.fx.json", effect({ id: "a", maxParticles: 3000, rate: 1000 }));
    await desk.open("a.fx.json");
    await desk.button(/Suggested capacity: 130\d$/).click();
    await desk.page.getByLabel("Device").selectOption("mobile");
    await desk.page.getByText("Fails the gate").waitFor();
    assert.equal(await desk.page.getByRole("meter", { name: "Particles" }).getAttribute("aria-valuemax"), "400");
    await desk.page.getByLabel("Controls", { exact: true }).getByRole("button", { name: "Fix", exact: true }).click();
    await desk.page.getByText("No errors").waitFor();
    await desk.save();
    desk.project.run(0, "validate", "--profile", "mobile");
  }));

  it("keeps notes and a view in the sidecar, beside what is there", atDesk(async (desk) => {
    desk.project.write("a.editor.json", { version: 1, editorState: { effect: { previewCamera: 2 } } });
    await openText(desk);
    await desk.page.getByLabel("Notes").fill(kMarkup);
    await desk.button("Backdrop").click();
    await desk.button("Sky").click();
    await desk.button("Keep this view with the file").click();
    await eventually(() => {
      const { previewCamera, editorNotes, editorView } =
        JSON.parse(desk.project.read("a.editor.json")).editorState.effect;
      assert.deepEqual([previewCamera, editorNotes, editorView.background], [2, kMarkup, "#5d9fd6"]);
    });
    await desk.page.reload();
    assert.equal(await desk.page.getByLabel("Notes").inputValue(), kMarkup);
    assert.equal(desk.project.read("a.fx.json"), kText);
  }));

  it("shows what an export loses before it writes, and writes an animation", atDesk(async (desk) => {
    desk.copy("effects/textures/glow.png");
    desk.project.write("a.fx.json", effect({ id: "a", delay: 0.5, texture: { file: "glow.png" } }));
    await desk.open("a.fx.json");
    await desk.button("Export").click();
    await desk.button("Export as plist…").click();
    const dialog = desk.page.getByRole("dialog");
    await dialog.getByText("a plist starts at once").waitFor();
    assert.equal(fs.existsSync(desk.project.path("export")), false);
    await dialog.getByRole("button", { name: "Export" }).click();
    await eventually(() => assert.match(fs.readdirSync(desk.project.path("export")).join(), /^a.plist,glow.*png$/));

    await desk.button("Export").click();
    await desk.button("Write an animation…").click();
    await desk.button("256").click();
    await desk.button("Write").click();
    await eventually(() => assert.match(desk.project.read("previews/a.gif"), /^GIF89a/));
  }));
});

describe("the editor's library", () => {
  const atDesk = editorSuite();

  it("shows pictures, findings and costs, searches them, and keeps names text", atDesk(async (desk) => {
    desk.project.write(`${kMarkup} #1%.fx.json`, effect());
    desk.project.write("fx/lost.fx.json", effect({ texture: { file: "lost.png" } }));
    await desk.open();
    const cards = desk.page.locator("a.card");
    await eventually(async () => assert.equal(await cards.locator("img").count(), 2));
    assert.match(await cards.first().textContent(), /\b(59|60) particles/);
    await desk.page.getByLabel("Search").fill("texture-missing");
    await eventually(async () => assert.deepEqual(await cards.locator("b").allTextContents(), ["lost"]));
    await cards.getByLabel("1 error").waitFor();
    await desk.page.getByLabel("Search").fill("onerror");
    await cards.click();
    await desk.field("Speed").waitFor();
    assert.equal(await desk.page.locator("h1").textContent(), `${kMarkup} #1%.fx.json`);
  }));

  it("starts an effect from a preset, and another as a copy with its edits", atDesk(async (desk) => {
    await desk.open();
    await desk.button("Pick a preset").click();
    await desk.button("sparks").click();
    await desk.button("Plist").click();
    await desk.button("Create").click();
    await desk.type("Speed", 321);
    await desk.button("Export").click();
    await desk.button("Save a copy…").click();
    await desk.button("Create").click();
    await desk.page.getByRole("heading", { name: "sparks-copy.plist" }).waitFor();
    assert.match(desk.project.read("sparks-copy.plist"), />321(\.0)?</);
    assert.doesNotMatch(desk.project.read("sparks.plist"), />321(\.0)?</);
    desk.project.run(0, "validate", "--fail-on", "warning");
  }));
});
