// Games, and what the page says of them.

import assert from "node:assert/strict";
import { everywhere } from "./user.js";

everywhere(
  "the first cave is won after a slip, and only pushes are solved again",
  async ({ see, keys, searches }) => {
    await keys("l");
    await see("refusal", /not allowed: the explorer would leave the map/);
    await keys("ruu");
    await see("refusal", /^$/);
    assert.deepEqual(await searches(), ["solve"]);
    await keys("r");
    await see("score", /You: 1 push ·/);
    await see("outlook", /to go|impossible/);
    await keys("zzzzyyyy");
    await see("score", /You: 1 push ·/);
    assert.deepEqual(await searches(), ["outlook"]);
    await keys("zzzzrururru");
    await see("outlook", /Solved in 2 pushes: nobody can do better/);
  },
);

everywhere(
  "a cave is walked by pointer, and hints go on from there without a search",
  async ({ see, drag, click, searches }) => {
    await drag([3, 5]);
    await drag([0, 4]);
    await see("refusal", /cannot walk there/);
    for (const outlook of [
      /^1 push to go/,
      /^0 pushes to go.*on foot/,
      /Solved in 2 pushes/,
    ]) {
      await click("Hint");
      await see("outlook", outlook);
    }
    assert.deepEqual(await searches(), ["solve"]);
  },
);

everywhere(
  "only a cave that could be won becomes impossible, and none is won without a treasure",
  async ({ open, see, keys }) => {
    await open({ job: "cave", rows: ["1131", "0401", "2001"] });
    await keys("ur");
    await see("outlook", /become impossible/);
    await keys("z");
    await see("outlook", /0 pushes to go/);
    await open({ job: "cave", rows: ["24013"] });
    await keys("r");
    await see("score", /You: 1 push · Best: none/);
    await see("outlook", /This one is impossible/);
    await open({ job: "cave", rows: ["200"] });
    await keys("r");
    await see("outlook", /no treasure/);
  },
);

everywhere(
  "a game outlasts Solution, Play, its example, Space, another tab of the page, and a reload",
  async ({ page, see, keys, click }) => {
    await keys("rururr");
    await see("score", /You: 2 pushes/);
    for (const name of ["Solution", "Play", "Play", "Route", "Cave"]) {
      await click(name);
    }
    await page.locator("#gallery button").first().click();
    await keys(" ");
    await page.reload();
    await see("score", /You: 2 pushes/);
    await click("Start again");
    await see("score", /You: 0 pushes/);
    await click("Undo");
    await keys("u");
    await see("outlook", /Solved in 2 pushes/);
  },
);

everywhere(
  "the gallery has a pack of twenty caves, for caves alone",
  async ({ page, see, click }) => {
    assert.equal(await page.locator("#pack button").count(), 20);
    await page.locator("#pack button").first().click();
    await see("score", /You: 0 pushes · Best: 3/);
    assert.equal(
      await page.locator("#pack [aria-pressed=true]").textContent(),
      "1",
    );
    await click("Route");
    await page.locator("#pack-heading").waitFor({ state: "hidden" });
  },
);

everywhere(
  "Klotski gives a hint, and its blocks are dragged",
  async ({ page, click, see, drag }) => {
    await click("Slide");
    await click("klotski");
    await see("outlook", /81 moves to go/);
    await click("Hint");
    await see("outlook", /80 moves to go/);
    await click("Start again");
    await drag([4, 0], [4, 3]);
    await see("refusal", /another piece is in the way/);
    await see("score", /You: 1 move · Best: 81/);
    await click("Solution");
    await page.locator("#scrub").fill("81");
    await see("step", /81 of 81/);
    await see("caption", /81 moves so far/);
  },
);

everywhere(
  "the rest of a slide is free, also for a hint",
  async ({ open, see, drag, click }) => {
    await open({ job: "slide", rows: ["A . . B ."], goal: [". . A . B"] });
    await drag([0, 0], [0, 1]);
    await see("score", /You: 1 move/);
    await see("outlook", /^1 move to go/);
    await click("Hint");
    await click("Hint");
    await see("outlook", /Solved in 2 moves: nobody/);
  },
);

everywhere(
  "a knight is moved, and told why not",
  async ({ open, see, drag, marked }) => {
    await open({
      job: "route",
      piece: "knight",
      rows: ["S...T", ".....", ".#..."],
    });
    await see("outlook", /2 moves to go/);
    assert.equal(await marked(".option"), 1);
    await drag([0, 1]);
    await see("refusal", /does not move so/);
    await drag([2, 1]);
    await see("refusal", /forbidden/);
    await drag([1, 2]);
    await drag([0, 4]);
    await see("outlook", /Solved in 2 moves/);
  },
);

everywhere(
  "Rush Hour marks its exit, and its red car can be chosen",
  async ({ page, open, see }) => {
    await open({
      job: "slide",
      rush: true,
      rows: ["A A B .", ". . B .", "C C . .", ". . . ."],
    });
    await see("answer", /^2$/);
    assert.match(
      await page.getAttribute("#board .exit", "transform"),
      /^translate\(3.5 0.5\)/,
    );
    await page.selectOption("#car", "C");
    await see("answer", /^1$/);
    await see("about", /car C/);
    assert.match(
      await page.getAttribute("#board .exit", "transform"),
      /^translate\(3.5 2.5\)/,
    );
  },
);

everywhere(
  "keys and pastes work while a checkbox, a button or a slider has the focus",
  async ({ page, see, keys, paste, click }) => {
    await page.focus("#impossible");
    await keys("rur");
    await page.focus("#hint");
    await keys("u");
    await see("score", /You: 1 push/);
    await page.focus("#impossible");
    await paste("2403");
    await see("answer", /^X$/);
    await paste("20003");
    await click("Solution");
    await page.locator("#scrub").fill("1");
    await page.focus("#scrub");
    await keys("r");
    await see("step", /2 of 4/);
    await paste("2400\n1131");
    await see("answer", /^2$/);
  },
);

everywhere(
  "gates are painted and obeyed, an exit is chosen, and both are in the text",
  async ({ page, open, click, drag, see, copied, paste, marked }) => {
    await open({
      job: "slide",
      rows: ["A B .", "# # #"],
      goal: [". . A", "# # #"],
    });
    await click("Edit");
    await click("Gate");
    await drag([1, 1]);
    await see("answer", /^4$/);
    await click("Play");
    await drag([0, 1], [1, 1]);
    await see("refusal", /only the goal's pieces may cross a gate/);
    const gated = await copied();
    await open({
      job: "slide",
      rush: true,
      rows: [". B A A", ". B . .", ". . . ."],
    });
    await page.selectOption("#exit", "left");
    await see("answer", /^2$/);
    assert.match(await copied(), /\nexit = left\n$/);
    await paste(gated);
    await see("answer", /^4$/);
    assert.equal(await marked(".gate"), 1);
  },
);
