// Serves the built page from a folder that is not the root, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

/** The workspace's build folder. */
export const target = fileURLToPath(new URL("../../../target/", import.meta.url));

export async function launch() {
  const server = createServer(sirv(target, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu"],
  });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url: `http://127.0.0.1:${port}/web/`, close };
}
