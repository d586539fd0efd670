import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { ThresholdSearch, totalsOf, withinShare } from "../../src/decide/cascade/cascade-curve.ts";
import { mean } from "../../src/stats/summary.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";

/** `reader` answers with what its document holds for the tier that it is asked to be. */
const CONFIG = `
import { readFileSync } from "node:fs";
import { CaseFailure, defineConfig, defineStrategy, z } from "recognize-benchmark";

const optionsSchema = z.strictObject({ tier: z.string(), cost: z.coerce.number() });

async function run(document, { options, record }) {
  const answer = JSON.parse(readFileSync(document.paths[0], "utf8"))[options.tier];
  record({ costUsd: options.cost });
  if (typeof answer === "string") throw new CaseFailure(answer, "It gave up.");
  return { parameters: answer };
}
export default defineConfig({ strategies: [defineStrategy({ id: "reader", optionsSchema, run })] });
`;

const read = (value: string, confidence?: number) => [
  { ...POTASSIUM, value, confidence },
  { ...SODIUM, confidence: 0.99 },
];

const CHEAP_ANSWERS = [
  ...[0.95, 0.9, 0.9, 0.85, 0.8, 0.3].map((confidence) => read("5,3", confidence)),
  ...[0.6, 0.5, 0.2].map((confidence) => read("53", confidence)),
  read("5,8"),
  [],
  "unparsable",
];

async function storedRuns() {
  const directory = temporaryDirectory({ "recbench.config.ts": CONFIG });
  for (const [index, cheap] of CHEAP_ANSWERS.entries()) {
    const costly = index === 9 ? "refused" : ROWS;
    writeFiles(directory, {
      [`datasets/d/c${index}.pdf`]: { index, cheap, costly, second: index === 0 ? [SODIUM] : ROWS },
      [`datasets/d/c${index}.truth.json`]: { parameters: ROWS },
    });
  }
  const cli = cliIn(directory);
  for (const [tier, cost] of Object.entries({ cheap: 0.001, second: 0.002, costly: 0.05 })) {
    await cli(`run --dataset d --strategy reader:tier=${tier},cost=${cost} --name ${tier}`);
  }
  return { cli, directory };
}

test("the printed strategy scores and costs what the stored runs foretold", async () => {
  const { cli, directory } = await storedRuns();
  for (const [signal, threshold, sentOn] of [
    ["confidence", 0.8, 7 / 12],
    ["agreement:second", 0.5, 6 / 12],
  ] as const) {
    const cascade = (await cli(`cascade cheap costly --signal ${signal} --json`)).json();
    expect(cascade.chosen).toMatchObject({ threshold, sentOn });
    await cli(`run --dataset d --strategy ${cascade.spec} --name real`);
    const [real] = (await cli("report real --json")).json().leaderboard.rows;
    expect(real.scores.composite).toBeCloseTo(cascade.chosen.score, 12);
    expect(real.cost.perCaseUsd).toBeCloseTo(cascade.chosen.costUsd, 12);
    expect(real.criticalErrors).toBe(cascade.chosen.criticalErrors);
  }

  const { stdout } = await cli("cascade cheap costly --signal confidence");
  expect(stdout).toContain(
    `--strategy 'cascade:cheap="reader:tier=cheap,cost=0.001",costly="reader:tier=costly,cost=0.05",signal=confidence,threshold=0.8'`,
  );
  const [, low] = /95% interval (\S+) to/.exec(stdout) ?? [];
  expect(Number(low), "a dozen cases rule little out").toBeLessThan(-0.1);
  const capped = await cli("cascade cheap costly --signal confidence --max-share 0.3 --json");
  expect(capped.json().chosen.sentOn).toBeLessThanOrEqual(0.3);
  expect((await cli("cascade cheap cheap --signal confidence")).code).toBe(2);

  const both = 'cascade:cheap="reader:tier=cheap,cost=0",costly="reader:tier=costly,cost=1"';
  const run = (options: string) => cli(`run --dataset d --case c0 --strategy ${both},${options}`);
  expect((await run("signal=confidence,threshold=")).stderr).toContain("give the least signal");
  const misspelt = await run("signal=confidnce,threshold=0.5");
  expect(misspelt.stdout + misspelt.stderr).toContain('gave no number called "confidnce"');

  writeFiles(directory, { "datasets/d/c0.pdf": { cheap: "transport", costly: ROWS } });
  await run("signal=confidence,threshold=1 --retries 0");
  const { errors } = (await cli("errors latest --json")).json();
  expect(errors).toMatchObject([{ kinds: ["failed", "transport"] }]);
});

test("the forecast is no better than the real run where a time-out leaves no time to go on", async () => {
  const directory = temporaryDirectory({ "recbench.config.ts": CONFIG });
  for (const [index, cheap] of [read("5,3", 0.9), read("5,3", 0.9), [], "timeout"].entries()) {
    writeFiles(directory, {
      [`elsewhere/d/c${index}.pdf`]: { index, cheap, costly: ROWS },
      [`elsewhere/d/c${index}.truth.json`]: { parameters: ROWS },
    });
  }
  const cli = cliIn(directory);
  for (const tier of ["cheap", "costly"]) {
    await cli(`run --dataset elsewhere/d --strategy reader:tier=${tier},cost=1 --name ${tier}`);
  }
  const ask = (flags: string) => cli(`cascade cheap costly --signal confidence ${flags}`);
  expect((await ask("--max-drop 0.1")).stdout).toMatch(/^Use costly alone/);

  const capped = await ask("--max-share 0.1 --json");
  expect(capped.stderr).toMatch(/time-out or an outage fails 1 case.*as few as 10\.0%: 25\.0%/s);
  const { command, chosen } = capped.json();
  await cli(`${command.replace("recbench ", "").replaceAll("'", "")} --name real`);
  const [real] = (await cli("report real --json")).json().leaderboard.rows;
  expect([chosen.score, real.scores.composite]).toEqual([0.75, 0.75]);
});

test("cross-validation takes back what the choice of a useless threshold seems to gain", () => {
  const outcome = (quality: number) => ({ quality, costUsd: 0, latencyMs: 0, criticalErrors: 0 });
  const trials = Array.from({ length: 150 }, (_, trial) => {
    const random = createRandom("noise", trial);
    const forks = Array.from({ length: 20 }, (_, index) => ({
      caseId: `c${index}`,
      signal: random.next(),
      costly: 0.5,
      kept: outcome(random.next()),
      sentOn: outcome(random.next()),
    }));
    const search = new ThresholdSearch(forks, 1);
    const threshold = search.choose(withinShare(1));
    return {
      seeming: totalsOf(forks, () => threshold).quality,
      validated: totalsOf(forks, search.crossValidate(withinShare(1))).quality,
    };
  });
  // Both pipelines, and so any mix of them, truly score a half.
  expect(mean(trials.map(({ seeming }) => seeming))).toBeGreaterThan(0.54);
  expect(Math.abs(mean(trials.map(({ validated }) => validated)) - 0.5)).toBeLessThan(0.02);
});
