// The calls of os/system.h, on Node. Each thread makes its own; threads.js has those that need the main thread.
"use strict";
const fs = require("node:fs");
const { askMainThread } = require("./threads.js");

const isWindows = process.platform === "win32";

/**
 * Node lifts Windows' limit of 260 characters only for a path that is a string.
 * @param {Uint8Array} bytes
 */
function pathOf(bytes) {
  const copy = Buffer.from(bytes);
  return isWindows ? copy.toString() : copy;
}

/** @param {Buffer} path */
function portable(path) {
  return isWindows ? Buffer.from(path.toString().replaceAll("\\", "/")) : path;
}

/**
 * @param {string} name Such as "ENOENT".
 * @returns {Error} Without a stack, which would cost more than the call that has failed.
 */
function fault(name, message = name) {
  return Object.assign(Object.create(Error.prototype), { name, message });
}

/** @param {unknown} error */
function codeOf(error) {
  const code = /** @type {NodeJS.ErrnoException} */ (error).code ?? "EIO";
  if (!isWindows) return code;
  return { EBUSY: "ETXTBSY", EPERM: "EACCES", EOF: "EPIPE" }[code] ?? code;
}

/**
 * The code of the error that `work` throws, if any.
 * @param {() => unknown} work
 */
function failureOf(work) {
  try {
    work();
    return undefined;
  } catch (error) {
    return codeOf(error);
  }
}

/** @param {number} file */
const isTerminal = (file) => require("node:tty").isatty(file);

/** @type {Record<string, (...parameters: any[]) => unknown>} */
const calls = {
  /** @param {Uint8Array} path A folder has the size -1, and a device or pipe -2. */
  sizeOf(path) {
    const facts = fs.statSync(pathOf(path), { throwIfNoEntry: false });
    if (!facts) return fault("ENOENT");
    return facts.isFile() ? facts.size : facts.isDirectory() ? -1 : -2;
  },

  /** @param {Uint8Array} path */
  guardsOf(path) {
    const { mode, nlink } = fs.statSync(pathOf(path));
    const denied = failureOf(() => fs.accessSync(pathOf(path), fs.constants.W_OK)) === "EACCES";
    return { readOnly: denied || (mode & 0o200) === 0, hardLinked: nlink > 1 };
  },

  /** @param {Uint8Array} path */
  linkTarget(path) {
    const isLink = fs.lstatSync(pathOf(path), { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? portable(fs.readlinkSync(pathOf(path), "buffer")) : "";
  },

  /** @param {Uint8Array} path */
  resolved: (path) => portable(fs.realpathSync.native(pathOf(path), "buffer")),

  /** @param {Uint8Array} path */
  changedAt: (path) => fs.lstatSync(pathOf(path)).ctimeMs,

  /** @param {Uint8Array} folder Gives the names between slashes, each after a letter for its type. */
  entriesOf(folder) {
    const entries = fs.readdirSync(pathOf(folder), { withFileTypes: true, encoding: "latin1" }).map((entry) => {
      // On Windows, every file that OneDrive keeps is listed as a link.
      const path = () => pathOf(Buffer.concat([folder, Buffer.from(`/${entry.name}`, "latin1")]));
      const facts = entry.isSymbolicLink() ? fs.lstatSync(path()) : entry;
      return (facts.isFile() ? "f" : facts.isDirectory() ? "d" : facts.isSymbolicLink() ? "l" : "o") + entry.name;
    });
    return Buffer.from(entries.join("/"), "latin1");
  },

  temporaryFolder: () => portable(Buffer.from(require("node:os").tmpdir())),

  /** @type {(path: Uint8Array, mode: number) => unknown} */
  makeFolder: (path, mode) => fs.mkdirSync(pathOf(path), mode),

  /** @param {Uint8Array} path */
  remove: (path) => (fs.lstatSync(pathOf(path)).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(pathOf(path)),

  /** @type {(from: Uint8Array, to: Uint8Array) => unknown} */
  replace(from, to) {
    const old = fs.lstatSync(pathOf(to), { throwIfNoEntry: false });
    if (old?.isFile() && !isWindows) {
      [old.uid, -1].some((owner) => !failureOf(() => fs.chownSync(pathOf(from), owner, old.gid)));
      failureOf(() => fs.chmodSync(pathOf(from), old.mode & 0o7777));
    }
    try {
      return fs.renameSync(pathOf(from), pathOf(to));
    } catch (error) {
      // The file is not read-only, and its folder has just taken a new one.
      if (isWindows && old?.isFile() && codeOf(error) === "EACCES") return fault("ETXTBSY");
      throw error;
    }
  },

  /** @type {(path: Uint8Array, flags: string) => unknown} */
  open(path, flags) {
    const name = pathOf(path);
    const device = isWindows && { "/dev/stdout": 1, "/dev/stderr": 2, "/dev/null": "\\\\.\\nul" }[String(name)];
    return typeof device === "number" ? device : fs.openSync(device || name, flags);
  },

  /** @param {number} file */
  close: (file) => file > 2 && fs.closeSync(file),

  /** @type {(file: number, buffer: Uint8Array) => unknown} */
  read: (file, buffer) => fs.readSync(file, buffer, 0, buffer.length, null),

  /** @type {(file: number, bytes: Uint8Array) => unknown} */
  write(file, bytes) {
    // A Windows console would take the bytes in its code page. Node's own streams convert them.
    if (!isWindows || file > 2 || !isTerminal(file)) return fs.writeSync(file, bytes);
    askMainThread("show", file, Buffer.from(bytes).toString());
    return bytes.length;
  },

  isTerminal,

  /** @param {string} name */
  variable: (name) => process.env[name] ?? "",

  run: (...parameters) => askMainThread("run", ...parameters),
  start: (words) => askMainThread("start", words),
  http: (...parameters) => askMainThread("http", ...parameters),
  endBy: (signal) => askMainThread("endBy", signal),
};

// C++ cannot catch what JavaScript throws.
for (const [name, call] of Object.entries(calls)) {
  calls[name] = (...parameters) => {
    try {
      return call(...parameters);
    } catch (error) {
      return fault(codeOf(error), /** @type {Error} */ (error).message.replace(/^E[A-Z]+: ([^,]*).*/s, "$1"));
    }
  };
}

module.exports = { calls };
