// The tool runs on worker threads. The main thread starts them, and does what only it can: it hears signals and
// sockets, and it can stop a child while a worker waits for that child.
"use strict";
const fs = require("node:fs");
const { MessageChannel, SHARE_ENV, Worker, parentPort, receiveMessageOnPort } = require("node:worker_threads");

/** @typedef {{ port: import("node:worker_threads").MessagePort, done: Int32Array }} Line */

/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
let isEnding = false;
/** Removes the temporary files, and returns the words for an interruption. */
let cleanUp = () => "";

/** @type {Promise<never>} */
const never = new Promise(() => {});

/**
 * Ends the process by a signal, once its children and temporary files are gone.
 * @param {NodeJS.Signals} signal
 */
async function endBy(signal) {
  if (isEnding) return never;
  isEnding = true;
  await Promise.all([...children].map((child) => new Promise((gone) => child.on("close", gone).kill("SIGKILL"))));
  const words = cleanUp();
  if (signal !== "SIGPIPE") {
    // A reader that has stalled may not keep the process alive.
    await new Promise((over) => fs.write(2, words, over) ?? setTimeout(over, 200));
  }
  if (process.platform === "win32") process.exit(signal === "SIGPIPE" ? 141 : 130);
  // A shell stops its script only if the signal itself ended the command. Node ignores SIGPIPE until it has had a
  // listener.
  process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
  return never;
}

/** @type {Record<string, (...parameters: any[]) => Promise<unknown>>} */
const services = {
  endBy,

  /** @type {(file: number, text: string) => Promise<unknown>} */
  show: (file, text) => new Promise((shown) => process[file === 1 ? "stdout" : "stderr"].write(text, shown)),

  /** @type {(name: keyof typeof import("./http.js"), ...parameters: unknown[]) => Promise<unknown>} */
  http: (name, ...parameters) => Reflect.apply(require("./http.js")[name], undefined, parameters),

  /** @type {(words: string[]) => Promise<void>} */
  async start([program, ...words]) {
    const child = require("node:child_process").spawn(program, words, { detached: true, stdio: "ignore" });
    await require("node:events").once(child, "spawn");
  },

  /** @type {(words: string[], changes: Record<string, string>, files: string[]) => Promise<unknown>} */
  async run([program, ...words], changes, files) {
    const env = { ...process.env };
    for (const [name, value] of Object.entries(changes)) env[name] = value || undefined;
    const stdio = files.map((file, index) => fs.openSync(file, index === 0 ? "r" : "w", 0o600));
    const child = require("node:child_process").spawn(program, words, { env, stdio });
    children.add(child);
    try {
      const [status, signal] = await require("node:events").once(child, "close");
      children.delete(child);
      // Ctrl-C reaches both of us, in either order.
      if (signal === "SIGINT") await endBy(signal);
      if (signal) throw new Error("it was ended by a signal");
      return status | 0;
    } finally {
      children.delete(child);
      stdio.forEach((file) => fs.closeSync(file));
    }
  },
};

/** @type {(line: Line, request: { service: string, parameters: unknown[] }) => Promise<void>} */
async function serve({ port, done }, { service, parameters }) {
  if (isEnding) return;
  const answer = await services[service](...parameters).then(
    (value) => ({ value }),
    ({ code, message }) => ({ code, message }),
  );
  if (isEnding) return;
  port.postMessage(answer);
  Atomics.add(done, 0, 1);
  Atomics.notify(done, 0);
}

/** @type {Line | undefined} This thread's end. It is kept, since opening a line costs more than a call. */
let ownLine;

function openLine() {
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  parentPort?.postMessage({ line: { port: port2, done } }, [port2]);
  return { port: port1, done };
}

/**
 * Waits for one of the services, and returns or throws what it does.
 * @param {string} service
 * @param {unknown[]} parameters
 */
function askMainThread(service, ...parameters) {
  const { port, done } = (ownLine ??= openLine());
  const answered = Atomics.load(done, 0);
  port.postMessage({ service, parameters });
  // The notice of the last answer may come only now.
  while (Atomics.load(done, 0) === answered) Atomics.wait(done, 0, answered);
  const answer = receiveMessageOnPort(port)?.message;
  if ("value" in answer) return answer.value;
  throw Object.assign(new Error(), answer);
}

/** What Emscripten starts for each thread. */
class Thread extends Worker {
  /** @param {ConstructorParameters<typeof Worker>} parameters */
  constructor(...[file, options]) {
    super(file, {
      ...options,
      // Node's own streams would make a pipe non-blocking, also for every other program that shares it.
      stdout: true,
      stderr: true,
      // A copy would mind the case of a name, and Windows spells PATH as Path.
      env: SHARE_ENV,
      // One thread may close what another has opened.
      trackUnmanagedFds: false,
      // WebAssembly's calls are on this stack, and its arrays on another.
      resourceLimits: { stackSizeMb: 16 },
    });
    this.on("message", (/** @type {{ line?: Line }} */ { line }) => {
      line?.port.on("message", (request) => serve(line, request));
    });
  }
}

/**
 * For the main thread.
 * @param {() => string} removeLeftovers
 */
function watchSignals(removeLeftovers) {
  cleanUp = removeLeftovers;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]) process.on(signal, endBy);
}

module.exports = { Thread, askMainThread, watchSignals };
