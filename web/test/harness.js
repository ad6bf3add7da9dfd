// The real binary, and a real browser pointed at it.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const GRIDWIT = process.env.GRIDWIT ?? fileURLToPath(new URL("../../target/release/gridwit", import.meta.url));

export async function serve(...more) {
  const server = spawn(GRIDWIT, ["play", "--no-open", "--port", "0", ...more], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium || command -v google-chrome").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}
