// `node web/race.js MAP...` times the built site in a browser against one native thread of the command.

import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { GRIDWIT, host, launch } from "./test/harness.js";

const [site, browser] = [await host(), await launch()];
const page = await browser.newPage();
await page.goto(site.address);
await page.locator("#outlook", { hasText: "to go" }).waitFor();
await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

/** Runs in the page. */
async function solve(text) {
  const { read, solving } = await import("./api.js");
  const {
    docs: [doc],
  } = await read("cave", new Blob([text]));
  return solving(doc)(new AbortController().signal, () => {});
}

// In the first round the browser is still compiling.
for (const round of ["first", "second"]) {
  let [inSite, inNative] = [0, 0];
  for (const file of process.argv.slice(2)) {
    const native = JSON.parse(
      spawnSync(GRIDWIT, ["cave", "--json", "--threads", "1", file]).stdout,
    );
    const ours = await page.evaluate(solve, await readFile(file, "utf8"));
    if (ours.status !== native.status || ours.cost !== native.cost)
      throw new Error(`${file}: the answers differ`);
    [inSite, inNative] = [inSite + ours.seconds, inNative + native.seconds];
  }
  console.log(
    `${round} round: ${(1000 * inSite).toFixed(0)} ms, ${(inSite / inNative).toFixed(2)} times the native time`,
  );
}
await browser.close();
site.stop();
