// The server's guards, tried against a server that the test starts on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, test } from "node:test";
import { serve } from "./harness.js";

const server = await serve();
after(server.stop);

async function status(path, headers = {}) {
  const { hostname, port } = new URL(server.address);
  const [response] = await once(
    request({ hostname, port, path, headers }).end(),
    "response",
  );
  response.resume();
  return response.statusCode;
}

const post = (path, body, signal) =>
  fetch(`${server.address}api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal,
  });

test("only its own page is answered, and no file is served", async () => {
  assert.equal(await status("/"), 200);
  assert.equal(await status("/", { Host: "example.test" }), 403);
  assert.equal(
    await status("/api/gallery", { Origin: "http://example.test" }),
    403,
  );
  assert.equal(await status("/", { Host: "localhost.example.test" }), 403);
  assert.equal(
    await status("/", {
      Host: "localhost:9000",
      Origin: "http://localhost:9001",
    }),
    403,
  );
  assert.equal(await status("/package.json"), 404);
  assert.equal(await status("/../Cargo.toml"), 404);
});

test("a tunnel may change the port", async () => {
  for (const Host of [
    "localhost:9000",
    "127.0.0.1:9000",
    "[::1]:9000",
    "localhost",
  ]) {
    assert.equal(
      await status("/api/gallery", { Host, Origin: `http://${Host}` }),
      200,
    );
  }
});

test("bad requests are refused", async () => {
  assert.equal((await post("solve", "{")).status, 400);
  assert.equal((await post("make", "{}")).status, 422);
  assert.equal((await post("open/chess", "23")).status, 400);
  assert.equal((await post("picture/bmp", "{}")).status, 404);
  assert.equal(
    (await post("open/cave", "0".repeat((1 << 20) + 1))).status,
    413,
  );
  assert.match(
    (
      await (
        await post("solve", JSON.stringify({ rows: ["0".repeat(101)] }))
      ).json()
    ).message,
    /up to 100 rows/,
  );
  assert.equal((await (await post("solve", "{}")).json()).status, "error");
});

test("a title stays text in a picture", async () => {
  const doc = {
    job: "slide",
    title: "<script>",
    rows: ["<b> ."],
    goal: [". <b>"],
  };
  const svg = await (
    await post("picture/svg", JSON.stringify({ doc, reply: {} }))
  ).text();
  assert.ok(svg.startsWith("<svg") && !/<script|<b>/.test(svg), svg);
});

test("solves are limited, and a client that leaves frees its slot", async () => {
  const endless = JSON.stringify({
    job: "cycles",
    rows: Array(100).fill(".".repeat(18)),
  });
  const leave = new AbortController();
  const running = await Promise.all(
    [1, 2, 3, 4].map(() => post("solve", endless, leave.signal)),
  );
  assert.deepEqual(
    running.map((response) => response.status),
    [200, 200, 200, 200],
  );
  assert.equal((await post("solve", endless)).status, 503);
  assert.equal(
    (await post("play", JSON.stringify({ doc: { rows: ["23"] } }))).status,
    200,
  );
  leave.abort();
  assert.equal(
    (await (await post("solve", JSON.stringify({ rows: ["23"] }))).json()).cost,
    0,
  );
});
