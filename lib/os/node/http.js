// The main thread's half of os/http_listener.h. It owns the sockets, and hands each request to a thread that waits.
"use strict";
const { once } = require("node:events");
const http = require("node:http");

/** @type {Map<number, http.ServerResponse>} */
const unanswered = new Map();
/** @type {number[]} */
const untaken = [];
/** @type {((id: number) => void)[]} */
const takers = [];
let lastId = 0;

const responseOf = (/** @type {number} */ id) => /** @type {http.ServerResponse} */ (unanswered.get(id));

/** @param {number} port */
async function listen(port) {
  const server = http.createServer((_, response) => {
    unanswered.set(++lastId, response);
    // The thread that answered last has the warmest caches.
    const taker = takers.pop();
    if (taker) taker(lastId);
    else untaken.push(lastId);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

async function nextRequest() {
  /** @type {number} */
  const id = untaken.shift() ?? (await new Promise((taker) => takers.push(taker)));
  const { method, url = "", rawHeaders } = responseOf(id).req;
  return { id, method, path: url.split("?")[0], headers: rawHeaders.join("\n") };
}

/** @type {(id: number, most: number) => Promise<Buffer>} */
async function readBody(id, most) {
  const request = responseOf(id).req;
  if (Number(request.headers["content-length"]) > most) throw new Error("too long");
  const pieces = [];
  let length = 0;
  for await (const piece of request.iterator({ destroyOnReturn: false })) {
    if ((length += piece.length) > most) throw new Error("too long");
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** @type {(id: number, status: number, headers: string[], body: Uint8Array) => Promise<void>} */
async function respond(id, status, headers, body) {
  const response = responseOf(id);
  unanswered.delete(id);
  // Node would read all of a body that nobody wants, to keep the connection.
  if (!response.req.complete) headers.push("Connection", "close");
  // The bytes are a view of the tool's memory, and sending may outlast them.
  response.writeHead(status, [...headers, "Content-Length", String(body.length)]).end(Buffer.from(body));
}

module.exports = { listen, nextRequest, readBody, respond };
