import { expect, test } from "vitest";
import { confirmationOf } from "../../src/report/suspect-labels.ts";
import { POTASSIUM, SODIUM } from "../support/toy-workspace.ts";
import { scoredWorkspace } from "../web/scored-workspace.ts";

const LOW = { ...POTASSIUM, value: "3,1" };
const MISREAD = { ...POTASSIUM, unit: "g/l" };

/** Two pipelines give the same `answer`. The result lists the suspects under any labels. */
async function queueOf(answer: object[]) {
  const { call, score, write } = await scoredWorkspace({ a: [SODIUM] });
  await score("one", { a: answer });
  await score("two", { a: answer });
  return async (parameters: object[], confirmedLabels: string[] = []) => {
    write({ "datasets/d/a.truth.json": { parameters, metadata: { confirmedLabels } } });
    return (await call("GET", "/reports/suspects?eval=recognition&dataset=datasets/d")).body.items;
  };
}

test("a rejected row stays rejected when another of its name is added", async () => {
  const suspects = await queueOf([SODIUM, LOW, POTASSIUM]);
  const [, second] = await suspects([SODIUM]);
  for (const rejection of [confirmationOf(second), "invented\tkalium\t2: unlabelled-row"]) {
    expect(await suspects([SODIUM], [rejection])).toMatchObject([{ suggested: "3,1" }]);
    expect(await suspects([SODIUM, LOW], [rejection])).toEqual([]);
  }
  // What was said of one row is not taken for its namesake.
  expect(await suspects([SODIUM, POTASSIUM], [confirmationOf(second)])).toMatchObject([
    { suggested: "3,1" },
  ]);
});

test("a kept field stays kept when a namesake is added above, or its value is mended", async () => {
  const suspects = await queueOf([{ ...LOW, unit: "g/l" }, MISREAD]);
  const unitsOf = async (rows: object[], confirmed: string[]) =>
    (await suspects(rows, confirmed)).filter(({ field }: any) => field === "unit");
  const kept = (await unitsOf([POTASSIUM], [])).map(confirmationOf);
  expect(kept).toEqual(["kalium = 5,3: unit is mmol/l"]);
  expect(await unitsOf([LOW, POTASSIUM], kept)).toMatchObject([{ value: "3,1" }]);
  expect(await unitsOf([LOW], kept)).toEqual([]);
  const byKey = ["kalium: unit is mmol/l"];
  expect(await unitsOf([POTASSIUM], byKey)).toEqual([]);
  expect(await unitsOf([{ ...LOW, unit: "g/l" }, POTASSIUM], byKey)).toEqual([]);
});
