import { quantile } from "../src/stats/summary.ts";
import { packageFile } from "../src/store/package-files.ts";
import { BIN, inTemporaryDirectory, measureNode, printFigure } from "./measure.ts";
import { withErrors } from "./sample-rows.ts";
import { DOCUMENTS, writeScoringSample } from "./scoring-sample.ts";

const RESCORE = packageFile("bench/rescore.mjs");
const ROUNDS = 9;
const TARGET_SECONDS = { standard: 3, clinical: 6 };

function printTimes(what: string, times: readonly number[], target: number): void {
  const spread = `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`;
  printFigure(`${what}, median of ${ROUNDS} (${spread})`, quantile(times, 0.5), " s", target);
}

export function run(): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    writeScoringSample(directory, { p: withErrors });
    await measureNode(directory, [BIN, "score", "--dataset", "d", "--predictions", "p"]);
    for (const [comparator, target] of Object.entries(TARGET_SECONDS)) {
      const rescoring: number[] = [];
      const command: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        rescoring.push(Number((await measureNode(directory, [RESCORE, comparator])).stdout));
        const args = [BIN, "report", "latest", "--comparator", comparator];
        command.push((await measureNode(directory, args)).seconds);
      }
      printTimes(`Rescoring ${DOCUMENTS} documents, ${comparator}`, rescoring, target);
      printTimes("The whole command, with start-up and statistics", command, target);
    }
  });
}
