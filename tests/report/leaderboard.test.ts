import { expect, test } from "vitest";
import { cases, POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";
import { inProcessWorkspace } from "./in-process-workspace.ts";

const SLIP = [{ ...POTASSIUM, range: "1 - 2" }, SODIUM];

test("the leaderboard shows each gap, and does not call a large one unclear", async () => {
  const workspace = inProcessWorkspace(12);
  const score = (name: string, wrong: number, answer: object[]) =>
    workspace.score(
      name,
      cases(12, (index) => (index < wrong ? answer : ROWS)),
    );
  await score("best", 0, SLIP);
  await score("close", 1, SLIP);
  await score("steady", 12, SLIP);
  await score("patchy", 5, []);

  const text = await workspace.text("leaderboard");
  expect(text).toMatch(/^2 \? +close .* to 0\.000 /m);
  expect(text).toMatch(/^3 +steady .* 0\.500 +0\.000 +-0\.\d+ +-0\.\d+ to -0\.\d+ /m);
  expect(text).toMatch(/^4 \* +patchy .* -0\.417 +-\d\.\d+ to 0\.000 /m);
  expect(text).toContain("* patchy is uneven against the best: worse on 5 of 12 cases.");
  const tableLines = text.split("\n").filter((line) => line.includes("  "));
  expect(Math.max(...tableLines.map(({ length }) => length))).toBeLessThanOrEqual(120);
  expect(text).toMatch(/^Run +Micro +F1 /m);

  for (const format of ["table", "md", "csv", "latex"] as const) {
    expect(await workspace.text("leaderboard", format)).toMatch(
      /Composite\W+95\W+interval\W+Rows right\W+Flawless\W+Gap to best/,
    );
  }
});
