#!/usr/bin/env node
// The command of the npm package. tool.js is Emscripten's script around the WebAssembly.
"use strict";
const fs = require("node:fs");

/**
 * Node's own status for a crash is 1, which would read as "errors or differences".
 * @param {string} cause
 */
function giveUp(cause) {
  fs.writeSync(2, `fxgate: ${cause}\n`);
  process.exit(2);
}

if (parseInt(process.versions.node) < 20) giveUp(`this needs Node 20 or later, not ${process.versions.node}`);

// V8 would optimise hundreds of functions that a short run hardly uses, on the cores that do the work.
require("node:v8").setFlagsFromString("--wasm-tiering-budget=20000000");

/** @type {Record<string, any>} */
const tool = {
  arguments: process.argv.slice(2),
  onExit: process.exit,
  printErr() {},
  onRuntimeInitialized() {
    require("./threads.js").watchSignals(() => tool.UTF8ToString(tool._fxgateCleanUp()));
  },
};

process.on("uncaughtException", (error) => {
  try {
    tool._fxgateCleanUp();
  } finally {
    giveUp(`the run has crashed: ${error.message}`);
  }
});

// @ts-expect-error: the build makes this file.
require("./tool.js")(tool);
