import type { Random } from "../src/core/random.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { quantile } from "../src/stats/summary.ts";
import { BIN, inTemporaryDirectory, measureNode, printFigure } from "./measure.ts";
import { withErrors } from "./sample-rows.ts";
import { DOCUMENTS, writeScoringSample } from "./scoring-sample.ts";

const ROUNDS = 5;
const MOST_TIMES_REPORT = 1.5;

/** Each is timed beside a report on one run, though a cascade reads two. */
const COMMANDS = [
  "report cheap",
  "errors cheap",
  "triage cheap --signal confidence --max-error 0.05",
  "cascade cheap costly --signal confidence",
];

function cheap(truth: readonly ResultRow[], random: Random): ResultRow[] {
  return withErrors(truth, random).map((row) => ({
    ...row,
    confidence: truth.includes(row) ? random.between(0.4, 1) : random.between(0, 0.7),
  }));
}

export function run(): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    writeScoringSample(directory, { cheap, costly: (truth) => [...truth] });
    const time = async (command: string): Promise<number> =>
      (await measureNode(directory, [BIN, ...command.split(" ")])).seconds;
    for (const name of ["cheap", "costly"]) {
      await time(`score --dataset d --predictions ${name} --name ${name}`);
    }
    const times = COMMANDS.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [place, command] of COMMANDS.entries()) times[place]?.push(await time(command));
    }
    const [report = 1, ...others] = times.map((seconds) => quantile(seconds, 0.5));
    console.log(`A report on ${DOCUMENTS} documents, median of ${ROUNDS}: ${report.toFixed(2)} s`);
    for (const [place, seconds] of others.entries()) {
      printFigure(`${COMMANDS[place + 1]}`, seconds / report, "× that", MOST_TIMES_REPORT);
    }
  });
}
