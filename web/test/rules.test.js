// Plays seeded random moves by the page's rules, and has the command judge the same moves.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { gridOf, toText, withGrid } from "../page/document.js";
import { act, begin, hasArrived } from "../page/rules.js";
import { GRIDWIT, serve } from "./harness.js";

const server = await serve();
const gallery = await (await fetch(`${server.address}api/gallery`)).json();
server.stop();

let seed = 1;
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];

function randomAction(doc, game) {
  const step = pick("urdl");
  if (doc.job === "cave") return [{ step }, step];
  if (doc.job === "route") {
    const to = game.way.at(-1).map((place) => Math.max(0, place + pick([-2, -1, -1, 0, 1, 1, 2])));
    return [{ to }, `${to[0] + 1},${to[1] + 1}`];
  }
  const piece = pick(game.grid.flat().filter((name) => !".#".includes(name)));
  return [{ piece, step }, `${piece}:${step}`];
}

function check(doc, words) {
  const options = { route: ["--piece", doc.piece || "king"], slide: ["--metric", doc.metric, ...(doc.rush ? ["--rush"] : [])] }[doc.job] ?? [];
  return JSON.parse(spawnSync(GRIDWIT, [doc.job, "--json", ...options, "--check", words.join(" ")], { input: toText(doc) }).stdout);
}

for (const example of gallery.filter(({ job }) => ["cave", "route", "slide"].includes(job))) {
  test(`${example.job}: ${example.title}`, () => {
    for (const [metric, piece] of [["moves", example.piece], ["slides", "wazir"], ["steps", "2,1"]]) {
      const doc = { ...example, metric, piece };
      let game = begin(doc, gridOf(doc));
      const words = doc.job === "route" ? [game.way[0].map((place) => place + 1).join()] : [];
      const given = words.length;
      for (let attempt = 0; attempt < 120 && !hasArrived(doc, game); attempt++) {
        const [action, word] = randomAction(doc, game);
        const next = act(doc, game, action);
        if (next) [game, words[words.length]] = [next, word];
        else if (attempt % 5 === 0) assert.equal(check(doc, [...words, word]).move, words.length - given + 1, `${words} ${word}`);
      }
      assert.equal(check(doc, words).move, undefined, `${words}`);
      // With the position reached as the goal, the command says what the moves cost.
      if (doc.job === "slide" && !doc.rush) assert.equal(check(withGrid(doc, game.grid, "goal"), words).cost, game.cost);
      if (doc.job === "cave" && !hasArrived(doc, game)) {
        const { plan, cost } = JSON.parse(spawnSync(GRIDWIT, ["cave", "--json", "--time-limit", "0.2"], { input: toText(withGrid(doc, game.grid)) }).stdout);
        if (cost !== undefined) assert.equal(check(doc, [...words, plan.toLowerCase()]).cost, game.cost + cost);
      }
    }
  });
}
