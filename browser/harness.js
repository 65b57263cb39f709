// Starts `queens serve` and a headless browser. $QUEENS names the binary, and $ENGINE is chromium
// or firefox. $CHROMIUM and $FIREFOX name the browsers, if they are not on the path as Debian's are.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

const QUEENS = process.env.QUEENS ?? "../target/release/queens";

/** @type {(...words: string[]) => string} what the command prints */
export const run = (...words) =>
  execFileSync(QUEENS, words, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });

/** @param {string} [port] any free one by default */
export async function serve(port = "0") {
  const server = spawn(QUEENS, ["serve", "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { url: new URL(address), stop: () => server.kill() && once(server, "exit") };
}

/** @param {string} program */
const locate = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const ENGINES = {
  chromium: () =>
    chromium.launch({
      executablePath: locate(process.env.CHROMIUM ?? "chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // This channel drives a stock Firefox. The default one needs Playwright's own patched build.
  // playwright-core is held at 1.64, since 1.65 and 1.66 send a command that Firefox ESR 153 lacks.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: locate(process.env.FIREFOX ?? "firefox-esr"),
    }),
};

export const launch = ENGINES[process.env.ENGINE ?? "chromium"];
