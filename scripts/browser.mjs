// Finds a Chromium for the browser tests. Run as a script, it installs one if there is none.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { installWithApt, onPath } from "./apt.mjs";
import { runNode } from "./command.mjs";

// The headless build comes first: a full browser spends over a second on each new window's toolbar.
const DEBIAN_PACKAGES = ["chromium-headless-shell", "chromium"];
const COMMANDS = [...DEBIAN_PACKAGES, "chromium-browser", "google-chrome", "google-chrome-stable"];

const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
  join(process.env["PROGRAMFILES(X86)"] ?? "", "Microsoft/Edge/Application/msedge.exe"),
];

export function findBrowser() {
  const candidates = [...COMMANDS.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()];
  return process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  installWithApt(DEBIAN_PACKAGES, findBrowser);
  if (!findBrowser())
    runNode("node_modules/playwright-core/cli.js", "install", "chromium", "--no-shell");
}
