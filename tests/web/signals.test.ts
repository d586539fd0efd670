import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { cases } from "../support/toy-workspace.ts";
import { BOTH, FIRST, SECOND, scoredWorkspace } from "./scored-workspace.ts";

test("the Dashboard and the HTML report advise as the commands do", async () => {
  const { url, directory, score } = await scoredWorkspace(cases(12, () => BOTH));
  await score(
    "cheap",
    cases(12, (index) => [
      index < 3 ? { ...FIRST, value: "9", confidence: 0.2 } : { ...FIRST, confidence: 0.9 },
      { ...SECOND, confidence: 0.9 },
    ]),
  );
  await score(
    "costly",
    cases(12, () => BOTH),
  );
  const advice = async (command: string) =>
    (await runCli(command.split(" "), { cwd: directory })).stdout.split("\n")[0];

  const page = await openPage(`${url}/?tab=cascade`);
  const cascade = await advice("cascade cheap costly --signal confidence --out cascade.html");
  expect(cascade).toContain("send the other 25.0% of cases on to costly");
  await page.getByText(cascade!).waitFor();

  await page.getByRole("link", { name: "Triage" }).click();
  await page.getByRole("combobox", { name: "Run", exact: true }).selectOption({ label: "cheap" });
  await page
    .getByText("The labels vouch for no threshold that keeps wrong rows within 1%")
    .waitFor();
  await page.getByLabel("Share that may be wrong").fill("0.3");
  await page.keyboard.press("Enter");
  const triage = await advice("triage cheap --signal confidence --max-error 0.3");
  expect(triage).toMatch(/^Accept rows with confidence ≥ 0\.9/);
  await page.getByText(triage!).waitFor();
  const chart = page.getByRole("region", { name: "Errors let through, by row" });
  await eventually(() => chart.locator("circle").count()).toBe(4);

  await page.goto(pathToFileURL(join(directory, "cascade.html")).href);
  await page.getByText(cascade!).waitFor();
  await page.getByRole("region", { name: "Quality against the share sent on" }).waitFor();
});
