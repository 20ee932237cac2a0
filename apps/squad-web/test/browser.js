// Serves the built page from a folder that is not the root, and opens it in a browser.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

/** The workspace's build folder. */
export const target = fileURLToPath(new URL("../../../target/", import.meta.url));

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-component-update"];

/** @param {string} program `chromium`, or a Firefox such as `firefox-esr`, as it is named on the path. */
export async function launch(program = "chromium") {
  const files = sirv(target, { dev: true });
  /** A test may hold back or refuse the game's download. @type {{ answer: () => Promise<boolean> }} */
  const wasm = { answer: async () => true };
  const server = createServer(async (request, response) => {
    if (!request.url?.endsWith(".wasm") || (await wasm.answer())) return files(request, response);
    response.writeHead(503).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const isFirefox = program.startsWith("firefox");
  const browser = await puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: isFirefox ? [] : [...QUIET, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  });
  const close = async () => {
    await browser.close();
    server.close();
    server.closeAllConnections();
  };
  return { browser, url: `http://127.0.0.1:${port}/web/`, wasm, close };
}
