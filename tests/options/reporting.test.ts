import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { loadReport, loadRuns } from "../../src/results/load-report.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { cases, POTASSIUM, SODIUM } from "../support/toy-workspace.ts";

const URINE = { name: "Glucose", value: "0", specimen: "urine", page: 1 };
const OLD = { ...SODIUM, value: "133", date: "2020-01-01" };
const TRUTHS = {
  a: { parameters: [POTASSIUM, URINE] },
  b: { tags: ["cbc"], parameters: [{ ...SODIUM, date: "2024-01-01" }, OLD] },
  c: { parameters: [POTASSIUM] },
  draft: { status: "draft", parameters: [SODIUM] },
};
const ANSWERS = {
  a: [{ ...POTASSIUM, value: "5.3" }],
  b: [SODIUM],
  c: [{ ...POTASSIUM, name: "Kalum" }],
  draft: [],
};

function filesOf(truths: Record<string, object>, answers: Record<string, object[]>) {
  return Object.fromEntries(
    Object.entries(truths).flatMap(([id, truth]) => [
      [`datasets/d/${id}.pdf`, id],
      [`datasets/d/${id}.truth.json`, truth],
      [`right/${id}.json`, truth],
      [`flawed/${id}.json`, { parameters: answers[id] }],
    ]),
  );
}

/** Has the runs `right` and `flawed` of the dataset `d`. */
async function setUp() {
  const cwd = temporaryDirectory({ ...filesOf(TRUTHS, ANSWERS), "names.csv": "Kalium,Kalum" });
  const cli = cliIn(cwd);
  for (const name of ["right", "flawed"])
    await cli(`score --dataset d --predictions ${name} --name ${name}`);
  return { cwd, cli };
}

/** Each with a mean that it gives to `flawed`, whose recall is otherwise 2/3. */
const SCORING: [flags: string, score: string, mean: number][] = [
  ["--case a --case c", "recall", 0.75],
  ["--tag cbc", "recall", 0.5],
  ["--limit 2", "recall", 0.5],
  ["--comparator strict", "recall", 1 / 3],
  ["--name-threshold 1", "recall", 1 / 3],
  ["--name-threshold 1 --mapping names.csv", "recall", 2 / 3],
  ["--switch nameThreshold=1", "recall", 1 / 3],
  ["--scope blood", "recall", 2.5 / 3],
  ["--scope blood --scope latest", "recall", 1],
  ["--case a --scope blood --switch valueDecimalComma=off,valueAsNumber=off", "composite", 0.6],
  [
    "--case a --scope blood --switch valueDecimalComma=off,valueAsNumber=off --weights value=0",
    "composite",
    1,
  ],
];

test("report, compare, gate and score each follow every flag of scoring", async () => {
  const { cli } = await setUp();
  for (const [flags, score, expected] of SCORING) {
    const json = async (command: string) => (await cli(`${command} ${flags} --json`)).json();
    const means = [
      (await json("report flawed")).runs[0].scores[score],
      (await json(`compare right flawed --score ${score}`)).b.mean,
      Number(/[\d.]+\d/.exec((await json(`gate flawed --min ${score}=0`)).checks[1].detail)),
      (await json("score --dataset d --predictions flawed --name again")).runs[0].scores[score],
    ];
    expect.soft(means, flags).toEqual(Array(4).fill(expect.closeTo(expected, 2)));
  }
});

test("drafts and snapshots are scored when asked for, by the command and the library", async () => {
  const { cwd, cli } = await setUp();
  const json = async (command: string) => (await cli(`${command} --json`)).json();
  const scored = await json("score --dataset d --predictions flawed --include-drafts --name all");
  expect(scored.runs[0].cases).toBe(4);

  writeFiles(cwd, { "datasets/d/c.truth.json": { status: "draft", parameters: [SODIUM] } });
  const recall = async (flags: string) => [
    (await json(`report flawed --case c ${flags}`)).runs[0].scores.recall,
    (await json(`compare right flawed --case c --score recall ${flags}`)).b.mean,
  ];
  expect(await recall("--include-drafts")).toEqual([0, 0]);
  expect((await cli("gate flawed --case c --min recall=1")).code).toBe(0);
  expect((await cli("gate flawed --case c --min recall=1 --include-drafts")).code).toBe(1);
  writeFiles(cwd, { "datasets/d/c.truth.json": { parameters: [SODIUM] } });
  expect(await recall("--truth current")).toEqual([0, 0]);
  expect(await recall("--truth snapshot")).toEqual([1, 1]);

  const workspace = await openWorkspace(cwd);
  const firstCase = async (options: object) =>
    (await loadRuns(workspace, ["flawed"], options)).runs[0]?.cases[0];
  expect((await firstCase({ detail: "scores" }))?.verdicts).toBeUndefined();
  expect(await firstCase({})).toMatchObject({
    verdicts: expect.any(Array),
    data: undefined,
    secondOpinion: undefined,
  });
  expect(await firstCase({ detail: "data", secondOpinion: true })).toMatchObject({
    data: { output: { parameters: ANSWERS.a } },
    secondOpinion: expect.any(Number),
  });
  expect((await loadReport(workspace, ["flawed"], { filter: { caseIds: [] } })).warnings).toEqual([
    "An empty list of cases has no effect: all are scored.",
  ]);
});

test("--seed decides the draws of the paired test", async () => {
  const rows = (count: number) =>
    Array.from({ length: count }, (_, index) => ({ name: "xyz"[index]?.repeat(4), value: "1" }));
  const truths = cases(24, () => ({ parameters: rows(3) }));
  const others = cases(24, (index) => ({ parameters: rows(index % 3 === 0 ? 0 : 2) }));
  const cli = cliIn(
    temporaryDirectory({
      ...filesOf(
        truths,
        cases(24, (index) => rows(index % 4)),
      ),
      ...Object.fromEntries(Object.entries(others).map(([id, one]) => [`other/${id}.json`, one])),
    }),
  );
  for (const name of ["flawed", "other"])
    await cli(`score --dataset d --predictions ${name} --name ${name}`);
  for (const command of ["compare", "report"]) {
    const output = async (seed: number) =>
      (await cli(`${command} flawed other --seed ${seed} --json`)).stdout;
    expect(await output(1), command).toBe(await output(1));
    expect(await output(1), command).not.toBe(await output(2));
  }
});

test("flags choose what is reported and listed, and where", async () => {
  const { cwd, cli } = await setUp();
  await cli("generate ranges --eval range --count 2");
  await cli("run --dataset ranges --eval range --strategy local --name rules");
  await cli("score --dataset d --predictions right --eval end-to-end --name chained");
  const ids = async (command: string, key = "id") =>
    (await cli(`${command} --json`)).json().map((row: any) => row[key]);
  expect(await ids("list runs --eval range", "name")).toEqual(["rules"]);
  expect(await ids("list datasets --eval range")).toEqual(["ranges"]);
  expect(await ids("list datasets --eval recognition")).toEqual(["d"]);
  expect(await ids("list evals --eval range")).toEqual(["range"]);
  expect(await ids("list strategies --eval range")).toEqual([
    "local",
    "llm",
    "http",
    "command",
    "cascade",
  ]);
  expect(await ids("list switches --eval end-to-end")).toContain("lastStep");
  expect((await cli("list runs --eval loinc")).stdout).toBe('No runs of the eval "loinc".\n');

  const board = (await cli("report --dataset d --eval end-to-end --json")).json();
  expect(board.runs).toMatchObject([{ name: "chained" }]);
  const rescored = await cli("report chained right --eval recognition --json");
  const [chained, right] = rescored.json().runs;
  expect([rescored.json().eval.evalId, chained.scores]).toEqual(["recognition", right.scores]);
  expect(rescored.stderr).toContain('is of "end-to-end", and is scored as "recognition"');
  for (const command of ["right --eval range", "rules --eval recognition", "rules --eval fhir"]) {
    expect(await cli(`report ${command}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("cannot score the run"),
    });
  }
  expect((await cli("report right --format csv --table leaderboard")).stdout).toMatch(/^.+\n.+\n$/);
  await cli("report right --out right.tex");
  expect(existsSync(join(cwd, "right.tex"))).toBe(true);

  const elsewhere = cliIn(temporaryDirectory());
  expect((await elsewhere(`report right --workspace ${cwd}`)).code).toBe(0);
  await elsewhere(`init --workspace ${join(cwd, "new")}`);
  expect(existsSync(join(cwd, "new/recbench.config.ts"))).toBe(true);
  expect((await elsewhere("report right")).stderr).not.toMatch(/\n +at /);
  expect((await elsewhere("report right --debug")).stderr).toMatch(/\n +at /);
});

test("a flag that cannot apply is warned of, and the command goes on", async () => {
  const { cwd, cli } = await setUp();
  await cli("generate ranges --eval range --count 2");
  await cli("run --dataset ranges --eval range --strategy local --name rules");
  const unmapped = 'The name mapping has no effect: the eval "range"';
  for (const [command, flags, warning] of [
    ["report right --json", "--table cost", "--table has no effect"],
    ["report right --table cost --table slices", "--no-images", "--no-images has no effect"],
    ["report right --truth snapshot", "--include-drafts", "Including drafts has no effect"],
    ["report right --scope blood", "--switch bloodOnly=off", "--switch bloodOnly has no effect"],
    ["report right --comparator strict", "--comparator clinical", "only the last counts: clinical"],
    ["report right", '--mapping ""', "--mapping was given an empty value"],
    ["report rules", "--mapping names.csv", unmapped],
    ["compare rules rules", "--mapping names.csv", unmapped],
    ["gate right --min recall=1 --scope blood", "--max-drop 0", "--max-drop has no effect"],
    ["gate right --save-baseline b.json", "--scope blood", "--scope has no effect"],
    ["list prompts", "--eval range", "--eval has no effect"],
  ] as const) {
    expect.soft((await cli(command)).stderr, command).not.toMatch(/no effect|the last|empty/);
    expect
      .soft(await cli(`${command} ${flags}`), `${command} ${flags}`)
      .toMatchObject({ code: 0, stderr: expect.stringContaining(warning) });
  }

  const stored = readdirSync(join(cwd, "results"));
  expect((await cli("score --dataset d --predictions right --switch nope=1")).code).toBe(2);
  expect(readdirSync(join(cwd, "results"))).toEqual(stored);
  expect((await cli('gate flawed --baseline "" --min recall=0')).code).toBe(2);
});
