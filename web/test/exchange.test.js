// Puzzles in and out, and work that is stopped or lost.

import assert from "node:assert/strict";
import { toFragment } from "../page/link.js";
import { host, readStoredSample, serve } from "./harness.js";
import { ENDLESS, backEnds, everywhere } from "./user.js";

everywhere(
  "the chessboard is counted, and downloaded without another solve",
  async ({ click, see, type, download, searches }) => {
    await click("Dominoes");
    await see("answer", /^12988816$/);
    await click("Cycles");
    await see("answer", /^4638576$/);
    await type("modulus", "1000");
    await see("answer", /^576$/);
    await searches();
    assert.match(String(await download("SVG")), /^<svg[^]*stroke-width="0.3"/);
    assert.equal(
      String(await download("Text")),
      `Title: Chessboard\njob = cycles\nmod = 1000\n8 8\n${"........\n".repeat(8)}`,
    );
    assert.deepEqual(await searches(), []);
  },
);

everywhere(
  "a downloaded text opens as the same question from another tab",
  async ({ page, click, see, download }) => {
    for (const [job, example, answer] of [
      ["Route", "Knight's corner", /^6$/],
      ["Paths", "Corner to corner", /^\d+$/],
    ]) {
      await click(job);
      await click(example);
      await see("answer", answer);
      const shown = await page.textContent("#answer");
      const buffer = await download("Text");
      await click("Dominoes");
      await page.setInputFiles("#file", {
        name: "a.txt",
        mimeType: "text/plain",
        buffer,
      });
      await see("title", new RegExp(example));
      await see("answer", new RegExp(`^${shown}$`));
      assert.equal(await page.textContent("#jobs [aria-pressed=true]"), job);
    }
  },
);

everywhere(
  "pictures of blocks have their names, and show that they are being drawn",
  async ({ page, open, see, download, click }) => {
    const pictures = [];
    for (const name of ["A", "W"]) {
      await open({ job: "slide", rows: [`${name} .`], goal: [`. ${name}`] });
      await see("answer", /^1$/);
      pictures.push(await download("PNG"));
    }
    assert.ok(pictures[0].includes("PNG") && !pictures[0].equals(pictures[1]));
    assert.ok((await download("GIF")).includes("GIF89a"));
    await open({
      job: "route",
      rows: [
        `S${".".repeat(99)}`,
        ...Array(98).fill(".".repeat(100)),
        `${".".repeat(99)}T`,
      ],
    });
    await see("answer", /^99$/);
    await click("GIF");
    assert.equal(await page.textContent("#drawing"), "Drawing…");
    await page.evaluate(() => document.getElementById("stop-drawing").click());
    await see("drawing", /Stopped/);
  },
);

everywhere(
  "a link opens on both back ends, on another port, and when pasted",
  async ({ page, address, click, see, copied, paste }, t) => {
    await click("Slide");
    await click("Huarong Dao");
    await page.selectOption("#metric", "steps");
    const link = await copied("Copy a link");
    assert.ok(link.startsWith(`${address}#v1.`));
    await click("Cave");
    await paste(` ${link}\n`);
    await see("answer", /^116$/);
    const other = await serve({ puzzle: link });
    t.after(other.stop);
    for (const elsewhere of [
      other.address,
      backEnds.site.address + new URL(link).hash,
    ]) {
      await page.goto(elsewhere);
      await see("title", /Huarong Dao/);
      await see("answer", /^116$/);
    }
  },
);

everywhere(
  "a link of version 1 opens, and a damaged one says so",
  async ({ page, address, see, shelf }) => {
    await page.goto(address + (await readStoredSample("link-1.txt")));
    await see("answer", /^3$/);
    assert.deepEqual(
      [await page.textContent("#title"), await shelf()],
      ["<img src=x>", ["<img src=x>"]],
    );
    await page.goto(`${address}#v1.eyJqb2IiOi`);
    await see("detail", /damaged/);
  },
);

everywhere(
  "a file is opened, and a map is made",
  async ({ page, click, see, type }) => {
    await type("pushes", "3");
    await click("Make me a map");
    await see("answer", /^3$/);
    await page.setInputFiles("#file", {
      name: "a.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("\ufeffS....T\r\n", "utf16le"),
    });
    await see("answer", /^5$/);
  },
);

everywhere(
  "a bad text takes the answer's place until a good one comes, and all of several are kept",
  async ({ page, click, see, shelf, paste }) => {
    const enter = (text) =>
      page.fill("#text", text).then(() => click("Open this text"));
    await enter("204\n07");
    await see("answer", /^!$/);
    await see("detail", /That text could not be opened. Line 2/);
    await enter("Title: one\n2403\n\nTitle: two\n22\n00\n\nTitle: three\n23");
    await see("detail", /^Impossible, proven.$/);
    await see(
      "opened",
      /2 puzzles are on your shelf.* 1 puzzle could not be read: line 5/,
    );
    assert.deepEqual(await shelf(), ["one", "three"]);
    await paste(`2${"0".repeat(120)}3`);
    await see("detail", /1 x 122.*up to 100 rows and columns/);
    assert.equal(await page.textContent("#opened"), "");
    await paste("0".repeat(2 << 20));
    await see("detail", /takes up to 1 MiB/);
    await click("Dominoes");
    await paste("0110\n1111");
    await see(
      "detail",
      /"marks = floor=0,wall=1".* taken to be dominoes.* text box/,
    );
    assert.equal(await page.inputValue("#text"), "0110\n1111");
    await click("Dismiss");
    await see("answer", /^12988816$/);
  },
);

everywhere(
  "a solve shows its bounds, is stopped, and starts again",
  async ({ page, click, see, open }) => {
    await click("At the frontier");
    await see("detail", /Solving for .* at least \d+/);
    await click("Stop");
    await see("detail", /Unknown, at least \d+.* Stopped/);
    await see("outlook", /Stopped/);
    await click("Hint");
    await see("outlook", /hint will follow/);
    await open(ENDLESS);
    await click("Stop");
    await click("Solve again");
    await see("detail", /Solving for/);
    await click("Route");
    await see("answer", /^\d+$/);
    assert.ok(await page.isHidden("#stop"));
  },
);

everywhere(
  "the maker is stopped, and a late map goes to the shelf",
  async ({ page, click, see, shelf, type }) => {
    await type("pushes", "999");
    await click("Make me a map");
    await click("Stop making");
    await see("making", /Stopped/);
    await click("Make me a map");
    await click("Dominoes");
    await see("notice", /new map is on your shelf/);
    assert.deepEqual(
      [await page.textContent("#answer"), (await shelf()).length],
      ["12988816", 1],
    );
  },
  { screen: "desktop" },
);

everywhere(
  "solving goes on when a lost server returns",
  async ({ newTab }, t) => {
    const lost = await serve();
    const { see, click, keys } = await newTab(lost.address);
    await see("answer", /^2$/);
    await lost.stop();
    await click("Slide");
    await see("detail", /does not answer.*keeps trying/);
    await click("Copy as text");
    await see("notice", /does not answer.*still copy a link/);
    t.after((await serve({ port: new URL(lost.address).port })).stop);
    await see("outlook", /to go/);
    await keys("h");
    await see("score", /You: 1 move/);
  },
  { backEnd: "server" },
);

everywhere(
  "the site works with its host gone, after a stop and after a reload",
  async ({ newTab }) => {
    const gone = await host();
    const { page, see, click } = await newTab(
      gone.address + toFragment(ENDLESS),
    );
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await see("detail", /Solving for/);
    gone.stop();
    await click("Stop");
    await click("Dominoes");
    await see("answer", /^12988816$/);
    await page.reload();
    await see("answer", /^12988816$/);
  },
  { backEnd: "site" },
);
