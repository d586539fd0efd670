import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { BOTH, FIRST, scoredWorkspace } from "./scored-workspace.ts";

test("a case whose id needs escaping opens with its page, through a run and through its dataset", async () => {
  const id = "Kovács 50% #1?a=%41";
  const { url, score, call, truth } = await scoredWorkspace({ [id]: BOTH });
  const runId = await score("run", { [id]: [FIRST] });
  const part = encodeURIComponent(id);
  const page = await openPage(`${url}/review/${runId}`);
  const pictureWidth = () =>
    page
      .locator("main img")
      .first()
      .evaluate((image: HTMLImageElement) => image.naturalWidth);

  await eventually(pictureWidth).toBeGreaterThan(0);
  await page.getByRole("button", { name: "The pipeline is right" }).click();
  await eventually(() => truth(id).parameters.length).toBe(1);

  await page.goto(`${url}/annotate/d/${part}`);
  await eventually(pictureWidth).toBeGreaterThan(0);
  const language = page.getByLabel("Language");
  const tags = page.getByLabel("Tags");
  await language.fill("hu");
  await tags.fill("kept");
  for (const field of [language, tags]) {
    await field.pressSequentially("x,y");
    await field.press("Escape");
  }
  expect([await language.inputValue(), await tags.inputValue()]).toEqual(["hu", "kept"]);

  for (const [released, current] of [
    ["/run", "/runs"],
    [`/run/${runId}/cases/${part}`, `/runs/${runId}/cases/${part}`],
    [`/reports/runs/${runId}`, `/runs/${runId}/report`],
    [`/langfuse/runs/${runId}`, `/runs/${runId}/langfuse`],
  ] as const) {
    const { body } = await call("GET", current);
    expect(await call("GET", released)).toMatchObject({ status: 200, body });
  }
});

test("a JSON case whose id holds a slash opens", async () => {
  const line = { id: "2024/03", input: { text: "marker" }, expectedOutput: {} };
  const { url } = await scoredWorkspace({}, { "datasets/j/cases.jsonl": line });
  const page = await openPage(`${url}/annotate/j`);
  await page.getByRole("link", { name: line.id }).click();
  await eventually(() => page.locator("pre").textContent()).toContain("marker");
});
