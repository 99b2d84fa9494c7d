// Bundles web/ into the C++ of page.h, for CMakeLists.txt. Its working folder holds the page's node_modules, and
// gets page.cpp, page.d with the files that went into it, and NOTICES.txt with the licences of those libraries.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const esbuild = require(path.resolve("node_modules/esbuild"));
const web = path.join(__dirname, "web");

/** @type {(name: string, bytes: Uint8Array) => string} A list, since MSVC limits the length of a string literal. */
const definition = (name, bytes) => `
static const unsigned char ${name}Bytes[] = {${bytes.join().replace(/(\d+,){32}/g, "$&\n")}};
const std::string_view fx::editor::${name}(reinterpret_cast<const char*>(${name}Bytes), sizeof(${name}Bytes));
`;

/** @param {string} folder */
function notice(folder) {
  const licences = fs.readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (licences.length === 0) throw new Error(`${folder} has no licence file`);
  const rule = "=".repeat(100);
  const texts = licences.map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
  return `\n${rule}\n${folder.replace("node_modules/", "")}, in the editor's page\n${rule}\n\n${texts.join("\n")}`;
}

/** @param {{ outputFiles: { path: string, contents: Uint8Array }[], metafile: { inputs: object } }} bundle */
function write({ outputFiles, metafile }) {
  const html = path.join(web, "index.html");
  const definitions = outputFiles.map((file) =>
    definition(file.path.endsWith(".css") ? "kPageStyle" : "kPageScript", file.contents),
  );
  definitions.push(definition("kPageHtml", fs.readFileSync(html)));
  fs.writeFileSync("page.cpp", `#include "editor/page.h"\n${definitions.join("")}`);

  const inputs = Object.keys(metafile.inputs);
  const libraries = new Set(inputs.flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  fs.writeFileSync("NOTICES.txt", [...libraries].sort().map(notice).join(""));

  const ours = inputs.filter((file) => !file.startsWith("node_modules/") && fs.existsSync(file));
  const escaped = (/** @type {string} */ file) => path.resolve(file).replace(/[ #]/g, "\\$&").replace(/\$/g, "$$$$");
  fs.writeFileSync("page.d", `${escaped("page.cpp")}: ${[html, ...ours].map(escaped).join(" ")}\n`);
}

const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
esbuild
  .build({
    entryPoints: { editor: path.join(web, "main.tsx") },
    outdir: ".",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: "preact",
    legalComments: "none",
    // An alias is looked up from the working folder, so a node_modules in web/ is never used.
    alias: Object.fromEntries(Object.keys(dependencies).map((name) => [name, name])),
  })
  // esbuild has printed its errors.
  .then(write, () => process.exit(1));
