import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { eventually, openPage } from "../support/browser.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";

type Point = readonly [x: number, y: number];

/** Works the mouse in fractions of the first page. */
export function mouseOn(page: Page) {
  async function moveTo([x, y]: Point, steps = 1) {
    const sheet = (await page.locator(".sheet").first().boundingBox())!;
    await page.mouse.move(sheet.x + x * sheet.width, sheet.y + y * sheet.height, { steps });
  }
  async function hold(from: Point, to: Point) {
    await moveTo(from);
    await page.mouse.down();
    await moveTo(to, 5);
  }
  async function drag(from: Point, to: Point) {
    await hold(from, to);
    await page.mouse.up();
  }
  return { hold, drag, click: (at: Point) => drag(at, at) };
}

export function readTruth(directory: string, name: string) {
  return JSON.parse(readFileSync(join(directory, "datasets", `${name}.truth.json`), "utf8"));
}

/** Opens the small report in Annotate, with its first two rows labelled unless `truth` differs. */
export async function openEditor(
  truth: object | string = { status: "draft", parameters: SMALL_ROWS.slice(0, 2) },
) {
  const server = await serveWorkspace({
    "datasets/lab/a.pdf": await smallReport(),
    "datasets/lab/a.truth.json": truth,
  });
  const page = await openPage(`${server.url}/annotate/lab/a`);
  await page.locator(".sheet").first().waitFor();
  const file = () => readTruth(server.directory, "lab/a");
  return {
    ...server,
    page,
    file,
    mouse: mouseOn(page),
    /** An expectation on the rows in the truth file, which waits for the autosave. */
    savedRows: () => eventually(() => file().parameters),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}
