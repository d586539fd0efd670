import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { triageCurve } from "../../src/decide/triage/triage-curve.ts";
import { storedSignals } from "../../src/evals/shared/read-signals.ts";
import { betaQuantile } from "../../src/stats/distributions.ts";
import { errorRateBound } from "../../src/stats/error-rate.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";

const unit = (signal: number | undefined, isWrong = false) => ({
  signal,
  isWrong,
  isCritical: false,
});
const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

describe("the bound on the error", () => {
  test.each([
    [0, 59],
    [3, 200],
    [40, 1000],
  ])("with one row a document, %i of %i give the exact binomial one", (wrong, documents) => {
    const groups = [
      { documents: wrong, accepted: 1, wrong: 1 },
      { documents: documents - wrong, accepted: 1, wrong: 0 },
    ];
    const exact = betaQuantile(0.95, wrong + 1, documents - wrong);
    expect(errorRateBound({ groups, longest: 1 }, 0.05) / exact).toBeCloseTo(1, 1);
  });

  test("more rows in the same documents vouch for no more", () => {
    const boundWith = (accepted: number) =>
      errorRateBound({ groups: [{ documents: 17, accepted, wrong: 0 }], longest: accepted }, 0.05);
    expect(boundWith(200)).toBeCloseTo(boundWith(1), 6);
  });
});

describe("the recommendation", () => {
  const separable = (documents: number) =>
    times(documents, () => [
      ...times(15, () => unit(0.9)),
      unit(0.6),
      unit(0.3, true),
      unit(undefined),
    ]);

  test("is the loosest threshold that the labels vouch for", () => {
    const { recommended, curve } = triageCurve(separable(250), 0.02, 1);
    expect(recommended).toMatchObject({ threshold: 0.6, accepted: 16 / 18 });
    expect(recommended?.errorBound).toBeLessThanOrEqual(0.02);
    expect(curve.at(-1)).toMatchObject({ threshold: 0.3, accepted: 17 / 18, wrong: 250 });
  });

  test("waits for more documents, and that many are enough", () => {
    const { recommended, needed } = triageCurve(separable(17), 0.02, 1);
    expect(recommended).toBeNull();
    const more = needed?.documents ?? 0;
    expect(triageCurve(separable(17 + more), 0.02, 1).recommended).not.toBeNull();
    expect(triageCurve(separable(17 + Math.round(more / 2)), 0.02, 1).recommended).toBeNull();
  });

  test("is not promised to a signal that never gets there", () => {
    const documents = times(50, () => [unit(1), unit(1, true)]);
    expect(triageCurve(documents, 0.02, 1)).toMatchObject({ recommended: null, needed: null });
  });

  test("is rarely given where a few documents are wrong throughout and no threshold is safe", () => {
    const recommended = times(200, (trial) => {
      const random = createRandom("unsafe", trial);
      const documents = times(60, () => {
        const isWrong = random.chance(0.11);
        return times(6, () => unit(random.integer(1, 8), isWrong));
      });
      return triageCurve(documents, 0.1, 1).recommended;
    });
    expect(recommended.filter(Boolean).length).toBeLessThanOrEqual(10);
  });
});

test("a signal is read from the rows, as a number or as text, and else from the answer", () => {
  const rows = [{ sure: { level: "0.5" } }, { sure: { level: 0 } }, { sure: { level: null } }];
  expect(storedSignals({ parameters: rows }, "sure.level", 1)).toEqual({
    rows: [0.5, 0, undefined],
    whole: undefined,
  });
  expect(storedSignals({ parameters: [{ doubt: 2 }, { doubt: 1 }] }, "doubt", -1).whole).toBe(-2);
  expect(storedSignals({ parameters: [{}], confidence: 0.7 }, "confidence", 1)).toEqual({
    whole: 0.7,
  });
});

test("the command counts by row and by document, on stored numbers and on agreement", async () => {
  const directory = temporaryDirectory();
  const sure = (row: object, confidence = 0.9) => ({ ...row, confidence });
  const answers = {
    right: [sure(POTASSIUM), sure(SODIUM)],
    slip: [sure({ ...POTASSIUM, value: "53" }, 0.4), sure(SODIUM)],
    short: [sure(SODIUM)],
    misnamed: [sure({ ...POTASSIUM, name: "K", value: "3,6" }, 0.6), sure(SODIUM)],
  };
  for (const [id, parameters] of Object.entries(answers)) {
    writeFiles(directory, {
      [`datasets/d/${id}.truth.json`]: { parameters: ROWS },
      [`ours/${id}.json`]: { parameters },
      [`theirs/${id}.json`]: { parameters: [{ ...POTASSIUM, value: "5.30" }, SODIUM] },
    });
  }
  const cli = cliIn(directory);
  for (const name of ["ours", "theirs"]) {
    await cli(`score --dataset d --predictions ${name} --name ${name}`);
  }

  const triage = (await cli("triage ours --signal confidence --max-error 0.05 --json")).json();
  expect(triage).toMatchObject({
    curve: [
      { threshold: 0.9, accepted: 5 / 7, wrong: 0, critical: 0 },
      { threshold: 0.6, accepted: 6 / 7, wrong: 1, critical: 1 },
      { threshold: 0.4, accepted: 1, wrong: 2, critical: 2 },
    ],
    recommended: null,
    missed: { rows: 2, critical: 1 },
  });
  expect(triage.byDocument.curve[0]).toMatchObject({ accepted: 0.5, wrong: 1, critical: 1 });
  const { stdout } = await cli("triage ours --signal confidence --max-error 0.05 --out t.json");
  expect(stdout).toMatch(
    /About \d+ more labelled documents like these could, for confidence ≥ 0.9/,
  );
  expect(JSON.parse(readFileSync(join(directory, "t.json"), "utf8"))).toEqual(triage);

  const agreed = (await cli("triage ours --signal agreement:theirs --json")).json();
  expect(agreed.curve[0]).toMatchObject({ threshold: 1, accepted: 5 / 7, wrong: 0 });
  // The other run has the row that this one missed.
  expect(agreed.byDocument.curve[0]).toMatchObject({ threshold: 1, accepted: 0.25, wrong: 0 });

  const misspelt = await cli("triage ours --signal confidance");
  expect(misspelt).toMatchObject({ code: 2 });
  expect(misspelt.stderr).toContain("Its numbers are: confidence.");
  expect((await cli("triage ours --signal agreement:ours")).stderr).toContain("agrees with itself");
  expect((await cli("triage ours --signal confidence --max-error 0")).code).toBe(2);
});
