import { expect, test } from "vitest";
import { fitPage } from "../../src/report/formats/fit-page.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { cases, POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";

const ANSWERS = {
  "/all": ROWS,
  "/half": [SODIUM],
  "/none": [{ ...POTASSIUM, value: "1" }],
  "/same": ROWS,
};

async function setUp() {
  const ids = Object.keys(cases(9, () => 0));
  const files = ids.flatMap((id) => [
    [`datasets/d/${id}.pdf`, id],
    [`datasets/d/${id}.truth.json`, { parameters: ROWS }],
  ]);
  const cli = cliIn(temporaryDirectory(Object.fromEntries(files)));
  const url = await startLoopback(({ path }) => ({ body: { parameters: ANSWERS[path] } }));
  for (const path of Object.keys(ANSWERS)) {
    const name = path === "/same" ? " --name ours" : "";
    await cli(`run --dataset d --strategy http:url=${url}${path}${name}`);
  }
  return { cli, url };
}

test("a paper's tables have short labels with a key, fit a page, and test every pair", async () => {
  const { cli, url } = await setUp();
  const { stdout } = await cli("report --dataset d --format md");
  const section = (title) => stdout.split("\n## ").find((part) => part.startsWith(title));
  expect(section("Configurations").replaceAll("\u2060", "")).toContain(
    `| http B | http:url=${url}/half |`,
  );
  expect(stdout).not.toContain("http B is ");
  expect((await cli("report --dataset d --format md --table cost")).stdout).toContain("http B is ");
  expect(section("Main results")).toMatch(
    /\| http B \|[\s\S]*\| ours \||\| ours \|[\s\S]*\| http B \|/,
  );
  expect(stdout.slice(stdout.indexOf("## Main results"))).not.toContain("127.0.0.1");
  expect(stdout).toContain("## Main results, continued");

  const pairs = section("Pairwise tests").match(/^\| (http|ours).*/gm);
  expect(pairs).toHaveLength(6);
  expect(pairs.filter((row) => row.endsWith("| unclear |"))).toEqual([
    expect.stringMatching(/ours.*1\.000/),
  ]);
  const [best, ...others] = (await cli("report --dataset d --json")).json().leaderboard.rows;
  expect(best.scores.composite).toBe(1);
  const { gap } = others.at(-1);
  expect(pairs[2]).toContain(`| ${gap.difference.toFixed(3)} |`);
  expect(pairs[2]).toContain(`| ${gap.p.toFixed(3)} | worse |`);

  const alone = (await cli("report --dataset d --format latex --table cost")).stdout;
  expect(alone).toMatch(/\\caption\{Cost and latency\..*http A is http:/);
});

test("a table that is split loses no cell, and each part names its rows", () => {
  const columns = Array.from({ length: 20 }, (_, index) => ({ header: `Column ${index}` }));
  const rows = Array.from({ length: 90 }, (_, row) =>
    columns.map((_, column) => `${row}:${column}`),
  );
  const parts = fitPage({ title: "Wide", columns, rows });
  for (const part of parts) {
    expect(part.columns.map(({ header }) => header).join("  ").length).toBeLessThanOrEqual(116);
    expect(part.rows.length).toBeLessThanOrEqual(40);
    expect(part.columns[0].header).toBe("Column 0");
  }
  expect(new Set(parts.flatMap((part) => part.rows.flat()))).toEqual(new Set(rows.flat()));
});
