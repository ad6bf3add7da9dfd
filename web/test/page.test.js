import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { toFragment } from "../page/document.js";
import { launch, serve } from "./harness.js";

const [server, browser] = [await serve(), await launch()];
after(() => browser.close().then(server.stop));

/** Runs a test on a fresh profile, and fails it on any error in the page. */
function onPage(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, errors] = [await context.newPage(), []];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(15_000);
    await page.goto(server.address);
    const click = (label) => page.getByRole("button", { name: label, exact: true }).click();
    const see = (id, pattern) => page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
    const keys = async (letters) => {
      for (const letter of letters) await page.keyboard.press({ u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" }[letter] ?? letter);
    };
    const point = async (row, col) => {
      const [box, [, , cols, rows]] = [await page.locator("#board").boundingBox(), (await page.getAttribute("#board", "viewBox")).split(" ")];
      return [box.x + ((col + 0.5) / cols) * box.width, box.y + ((row + 0.5) / rows) * box.height];
    };
    const copied = async (label) => {
      await click(label);
      await see("notice", label.includes("link") ? /Link copied/ : /Copied/);
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await see("answer", /^2$/);
    await body({ page, click, see, keys, point, copied });
    assert.deepEqual(errors, []);
    await context.close();
  });
}

onPage("the first cave is won in two pushes, after a slip", async ({ see, keys }) => {
  await keys("ruur");
  await see("score", /You: 1 push ·/);
  await keys("zzzzrururru");
  await see("outlook", /Solved in 2 pushes: nobody can do better/);
});

onPage("a push into a corner is warned of", async ({ page, see, keys }) => {
  await page.goto(server.address + toFragment({ job: "cave", title: "Trap", rows: ["1131", "0401", "2001"] }));
  await see("title", /Trap/);
  await keys("ur");
  await see("outlook", /become impossible/);
  await keys("z");
  await see("outlook", /0 pushes to go/);
});

onPage("an edit makes it impossible, outlasts a reload, and is undone", async ({ page, click, see, point, copied }) => {
  await click("Edit");
  await click("Wall");
  await page.touchscreen.tap(...(await point(0, 2)));
  await see("answer", /^X$/);
  await click("Undo");
  await see("answer", /^2$/);
  await page.mouse.click(...(await point(0, 2)));
  await page.reload();
  await see("answer", /^X$/);
  assert.equal(await copied("Copy as text"), "4 6\n111131\n104040\n100101\n200000\n");
}, { hasTouch: true });

onPage("Klotski gives a hint, and its blocks are dragged", async ({ page, click, see, point }) => {
  await click("Slide");
  await click("klotski");
  await see("outlook", /81 moves to go/);
  await click("Hint");
  await see("outlook", /80 moves to go/);
  await click("Start again");
  await page.mouse.move(...(await point(4, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await point(4, 2)), { steps: 4 });
  await page.mouse.up();
  await see("score", /You: 1 move · Best: 81/);
  await click("Solution");
  await page.locator("#scrub").fill("81");
  await see("step", /81 of 81/);
});

onPage("an error is shown at its cell, by keyboard alone", async ({ page, click, see, keys }) => {
  await click("Slide");
  await click("Edit");
  await click("Piece A");
  await page.focus("#board");
  await keys("ddrr ");
  await see("detail", /two separate groups/);
  assert.match(await page.getAttribute("#board .fault", "d"), /^M2\.5 2\.5/);
});

onPage("the chessboard is counted", async ({ page, click, see }) => {
  await click("Dominoes");
  await see("answer", /^12988816$/);
  await click("Cycles");
  await see("answer", /^4638576$/);
  await page.fill("#modulus", "1000");
  await page.keyboard.press("Enter");
  await see("answer", /^576$/);
  const [download] = await Promise.all([page.waitForEvent("download"), click("SVG")]);
  assert.match(await readFile(await download.path(), "utf8"), /^<svg/);
});

onPage("a link carries the puzzle, also to another port", async ({ page, click, see, copied }) => {
  await click("Slide");
  await click("Huarong Dao");
  await page.selectOption("#metric", "steps");
  const other = await serve(await copied("Copy a link"));
  try {
    await page.goto(other.address);
    await see("title", /Huarong Dao/);
    await see("answer", /^116$/);
  } finally {
    other.stop();
  }
});

onPage("a released link opens, and a damaged one says so", async ({ page, see }) => {
  await page.goto(`${server.address}#v1.eyJqb2IiOiJyb3V0ZSIsInRpdGxlIjoiPGltZyBzcmM9eD4iLCJyb3dzIjpbIlMjLlQiLCIuLi4uIl19`);
  await see("answer", /^3$/);
  assert.equal(await page.textContent("#title"), "<img src=x>");
  await page.goto(`${server.address}#v1.eyJqb2IiOi`);
  await see("notice", /damaged/);
});

onPage("a file is opened, and a map is made", async ({ page, click, see }) => {
  await page.fill("#pushes", "3");
  await click("Make me a map");
  await see("answer", /^3$/);
  await page.setInputFiles("#file", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("S....T\r\n") });
  await see("answer", /^5$/);
});

onPage("a frontier solve shows its bounds and is stopped", async ({ click, see }) => {
  await click("At the frontier");
  await see("detail", /Solving for .* at least \d+/);
  await click("Stop");
  await see("detail", /Unknown, at least \d+.* Stopped/);
});
