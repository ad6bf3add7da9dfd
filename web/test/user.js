// A user at the page, on each back end and each kind of screen.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { fromFragment, toFragment } from "../page/document.js";
import { IS_FIREFOX, host, launch, serve } from "./harness.js";

export const backEnds = { server: await serve(), site: await host() };
export const browser = await launch();
after(() =>
  Promise.all([
    browser.close(),
    ...Object.values(backEnds).map(({ stop }) => stop()),
  ]),
);

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 900 } },
  // Only Chromium can be driven by touch.
  ...(!IS_FIREFOX && {
    phone: {
      viewport: { width: 320, height: 640 },
      hasTouch: true,
      isMobile: true,
    },
  }),
};
const ARROWS = {
  u: "ArrowUp",
  d: "ArrowDown",
  l: "ArrowLeft",
  r: "ArrowRight",
};

/** It stays unanswered for longer than any test. */
export const ENDLESS = {
  job: "cycles",
  title: "Endless",
  rows: Array(100).fill(".".repeat(16)),
};

/** Runs in the page: notes each call to either back end, and stands in for the clipboard. */
function watch() {
  const [fetch, post] = [window.fetch, Worker.prototype.postMessage];
  window.calls = [];
  window.fetch = (address, ...rest) => (
    String(address).startsWith("api/") && window.calls.push(address.slice(4)),
    fetch(address, ...rest)
  );
  Worker.prototype.postMessage = function (message) {
    if (message.route) window.calls.push(message.route);
    post.call(this, message);
  };
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => (
    window.onBlob?.(blob),
    createObjectURL(blob)
  );
  Object.defineProperty(navigator, "clipboard", {
    value: { writeText: async (text) => (window.copied = text) },
  });
}

export async function userOf(context, address, isPhone = false) {
  const [page, errors] = [await context.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(30_000);
  await page.addInitScript(watch);
  await page.goto(address);
  await page.locator("#board").waitFor();
  const touch = isPhone && (await context.newCDPSession(page));

  const see = (id, pattern) =>
    page
      .locator(`#${id}`)
      .filter({ hasText: pattern })
      .waitFor({ state: pattern.test("") ? "attached" : "visible" })
      .catch(async () => {
        assert.fail(
          `#${id} says "${await page.textContent(`#${id}`)}", not ${pattern}`,
        );
      });
  const click = async (name, within = "body") => {
    await page
      .locator(within)
      .getByRole("button", { name, exact: true })
      [isPhone ? "tap" : "click"]();
    // The focus moves to the board a moment later.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  };
  const points = (cells) =>
    page.locator("#board").evaluate((svg, cells) => {
      svg.parentElement.scrollIntoView({ block: "center" });
      return cells
        .map(([row, col]) =>
          new DOMPoint(col + 0.5, row + 0.5).matrixTransform(
            svg.getScreenCTM(),
          ),
        )
        .map(({ x, y }) => ({ x, y }));
    }, cells);
  /** From cell to cell, with no event between them. One cell is a click. */
  const drag = async (...cells) => {
    const path = await points(cells);
    for (const [number, { x, y }] of path.entries()) {
      if (touch)
        await touch.send("Input.dispatchTouchEvent", {
          type: number ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
        });
      else await page.mouse.move(x, y).then(() => number || page.mouse.down());
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await (touch
      ? touch.send("Input.dispatchTouchEvent", {
          type: "touchEnd",
          touchPoints: [],
        })
      : page.mouse.up());
  };
  const copied = async (name = "Copy as text") => {
    await page.evaluate(() => delete window.copied);
    await click(name);
    return (await page.waitForFunction(() => window.copied)).jsonValue();
  };
  return {
    page,
    errors,
    address,
    isPhone,
    see,
    click,
    points,
    drag,
    copied,
    rows: async () =>
      fromFragment(new URL(await copied("Copy a link")).hash).rows,
    keys: async (letters) => {
      for (const letter of letters)
        await page.keyboard.press(ARROWS[letter] ?? letter);
    },
    open: async (doc) => {
      await page.evaluate(
        (hash) => (location.hash = hash),
        toFragment({ title: "Mine", ...doc }),
      );
      await page.waitForFunction(() => location.hash === "");
    },
    paste: (text) =>
      page.evaluate((text) => {
        const event = Object.assign(new Event("paste", { bubbles: true }), {
          clipboardData: { getData: () => text },
        });
        document.activeElement.dispatchEvent(event);
      }, text),
    type: async (id, text) => {
      await page.locator(`#${id}`).waitFor();
      await page.focus(`#${id}`);
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.type(text);
      await page.locator(`#${id}`).blur();
    },
    download: async (name) => {
      if (IS_FIREFOX) {
        // Its driver does not tell of downloads, so the file is taken on its way there.
        await page.evaluate(
          () =>
            void (window.file = new Promise(
              (resolve) => (window.onBlob = resolve),
            )),
        );
        await click(name);
        return Buffer.from(
          await page.evaluate(async () => [
            ...(await (await window.file).bytes()),
          ]),
        );
      }
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        click(name),
      ]);
      return readFile(await download.path());
    },
    shelf: () =>
      page
        .locator("#shelf li > :first-child span")
        .evaluateAll((spans) =>
          spans.map((span) => span.firstChild.textContent),
        ),
    searches: async () =>
      (await page.evaluate(() => window.calls.splice(0))).filter((route) =>
        /^(solve|outlook|draw)/.test(route),
      ),
    /** How many cells have that look on the board. */
    marked: (look) =>
      page.evaluate(
        (look) =>
          (
            document.querySelector(`#board ${look}`)?.getAttribute("d") ?? ""
          ).split("M").length - 1,
        look,
      ),
  };
}

let turn = 0;

/**
 * Runs a test on a fresh profile on each back end, and fails it on any error in the page. To keep CI short the back ends
 * take turns at the screens, unless ALL_SCREENS is set. `only` may name a back end or a screen.
 */
export function everywhere(name, body, only = {}) {
  const screens = Object.entries(SCREENS).filter(
    ([key]) => key === (only.screen ?? key),
  );
  turn += 1;
  for (const [number, [backEnd, { address }]] of Object.entries(
    backEnds,
  ).entries()) {
    if (backEnd !== (only.backEnd ?? backEnd)) continue;
    const isDue = (_, place) =>
      process.env.ALL_SCREENS || place === (turn + number) % screens.length;
    for (const [screen, options] of screens.filter(isDue)) {
      test(`${name} (${backEnd}, ${screen})`, async (t) => {
        const context = await browser.newContext(options);
        t.after(() => context.close());
        if (only.before) await context.addInitScript(only.before);
        const user = await userOf(context, address, screen === "phone");
        await user.see("answer", /^\d+$/);
        await body(
          {
            ...user,
            newTab: (where = address) =>
              userOf(context, where, screen === "phone"),
          },
          t,
        );
        assert.deepEqual(user.errors, []);
      });
    }
  }
}
