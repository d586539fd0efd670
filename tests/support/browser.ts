import type { Browser, BrowserContextOptions } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { requireFreshBuild } from "./fresh-build.ts";
import { launchBrowser } from "./launch-browser.ts";

/** It serves all the files of this worker, and ends with that. */
let browser: Promise<Browser> | undefined;

/**
 * A tab of its own for the running test. The test fails if the page throws, or asks any other
 * server for anything. The pages come from `dist/ui`, which `npm test` builds first.
 */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  requireFreshBuild(url.startsWith("file:") ? "dist/standalone/report.css" : "dist/ui/index.html");
  browser ??= launchBrowser();
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    const isForeign =
      /^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin;
    if (isForeign) problems.push(`It asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Looks again until the expectation holds, with the patience that a busy machine needs. */
export function eventually<Value>(look: () => Value | Promise<Value>) {
  return expect.poll(look, { timeout: 30_000 });
}
