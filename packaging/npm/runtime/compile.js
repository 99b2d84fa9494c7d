// Compiles src/, for CMakeLists.txt. Its working folder holds TypeScript, and gets wrapper/ with the scripts and
// their types, exports.txt for the linker, and abi_check.cpp, which holds src/abi.ts to the C headers.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const ts = require(path.resolve("node_modules/typescript"));
const { config } = ts.readConfigFile(path.join(__dirname, "tsconfig.json"), ts.sys.readFile);

/** @type {(entry: string, outDir: string, options: object, manifest: object) => any} */
function compile(entry, outDir, options, manifest) {
  const compilerOptions = {
    ...config.compilerOptions, noEmit: false, declaration: true, outDir, typeRoots: ["node_modules/@types"], ...options,
  };
  const settings = ts.convertCompilerOptionsFromJson(compilerOptions, process.cwd()).options;
  const program = ts.createProgram([path.join(__dirname, "src", entry)], settings);
  const faults = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
  if (faults.length > 0) {
    console.error(ts.formatDiagnostics(faults, ts.createCompilerHost(settings)));
    process.exit(1);
  }
  fs.writeFileSync(path.join(outDir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return program;
}

fs.rmSync("wrapper", { recursive: true, force: true });
// `main` is for resolvers that know nothing of `exports`.
const web = compile("index.ts", "wrapper", { types: [] }, { type: "module", main: "index.js", sideEffects: false });
// Node gets CommonJS for `import` too, so that a program which does both has one FxgateError.
compile("node.ts", "wrapper/node", { module: "CommonJS", moduleResolution: "node10" }, { type: "commonjs" });

/** @type {any[]} */
const statements = web.getSourceFile(path.join(__dirname, "src/abi.ts")).statements;
/** @type {any[]} */
const members = statements.find((statement) => statement.name?.text === "Exports").members;
const functions = members.filter(ts.isMethodSignature);
fs.writeFileSync("exports.txt", functions.map(({ name }) => `_${name.text}\n`).join(""));

const { constants, ...structs } = require(path.resolve("wrapper/node/abi.js"));
const claims = [
  ...Object.entries(constants).map(([name, value]) =>
    `${typeof value === "string" ? `std::string_view(${name}) == ${JSON.stringify(value)}` : `${name} == ${value}U`}`),
  ...Object.entries(structs).flatMap(([struct, offsets]) => Object.entries(offsets).map(([member, bytes]) =>
    member === "sizeof" ? `sizeof(${struct}) == ${bytes}` : `offsetof(${struct}, ${member}) == ${bytes}`)),
  ...functions.filter(({ name }) => name.text.startsWith("fxgate_")).map(({ name, parameters }) =>
    `arity(${name.text}) == ${parameters.length}`),
];
fs.writeFileSync("abi_check.cpp", `#include <fxgate/scene.h>
#include <string_view>
#include <type_traits>
// A struct is returned through a first parameter.
template <class R, class... P> constexpr size_t arity(R (*)(P...)) { return sizeof...(P) + std::is_class_v<R>; }
${claims.map((claim) => `static_assert(${claim});\n`).join("")}`);
