import type { CommandDefinition } from "../action.ts";
import {
  addScoringFlags,
  addStatisticsFlags,
  addTruthFlags,
  assignments,
  ERROR_FORMATS,
  numberFrom,
  oneOf,
  REPORT_FORMATS,
  repeatable,
  wholeNumberFrom,
} from "../flags.ts";

export const RUN = "an id, a unique prefix, the name in any table, or latest";

const HELD_OUT = ["--held-out", "also show what went wrong in the held-out cases"] as const;

export const reportingCommands: CommandDefinition = (program, bind) => {
  const report = program
    .command("report")
    .description("rescore stored runs; it calls no pipeline")
    .argument("[run...]", RUN)
    .option("--dataset <dataset>", "each strategy's latest full run on this dataset")
    .option("--eval <id>", "the eval to score under; with --dataset, also whose runs to take")
    .addOption(
      oneOf("--format <format>", "default: by the ending of --out, else table", REPORT_FORMATS),
    )
    .option("--out <file>", "write to this file rather than stdout")
    .option("--table <name>", "only this table; repeat it for several", repeatable)
    .option(
      "--slice <key>",
      "also slice by this key of the metadata; repeat it for several",
      repeatable,
    )
    .option(...HELD_OUT)
    .option("--no-images", "leave the pages out of the HTML report");
  bind(addStatisticsFlags(report), async () => (await import("../actions/report.ts")).report);

  const errors = program
    .command("errors")
    .description("list what a run got wrong, and the patterns in it")
    .argument("<run>", RUN)
    .option(
      "--kind <kind>",
      "only this kind, such as wrong-unit; repeat it for several",
      repeatable,
    )
    .option("--critical", "only errors that could change a medical decision")
    .option(...HELD_OUT)
    .option("--all", "print every error and pattern, and not only the first")
    .addOption(
      oneOf("--format <format>", "default: by the ending of --out, else table", ERROR_FORMATS),
    )
    .option("--out <file>", "write all to this file rather than stdout");
  bind(addTruthFlags(errors), async () => (await import("../actions/errors.ts")).errors);

  const compare = program
    .command("compare")
    .description("is run B better than run A?")
    .argument("<a>", RUN)
    .argument("<b>", RUN)
    .option(...HELD_OUT)
    .option("--score <name>", "the score to compare (default: the primary one)");
  bind(addStatisticsFlags(compare), async () => (await import("../actions/compare.ts")).compare);

  const gate = program
    .command("gate")
    .description("fail when a run is worse than a baseline; for CI")
    .argument("<run>", RUN)
    .option("--baseline <run-or-file>", "what to compare with")
    .option("--duel <run>", "take the verdict of the duel against this run")
    .option("--save-baseline <file>", "write the run's predictions to a file to commit")
    .option(
      "--max-drop <x>",
      "how far the primary score may fall (default: 0.01)",
      numberFrom(0, 1),
    )
    .option(
      "--max-new-critical <n>",
      "how many new critical errors may pass (default: 0)",
      wholeNumberFrom(0),
    )
    .option(
      "--accept <case/row=reason>",
      "let one row's critical error pass; repeat it for several",
      repeatable,
    )
    .option(
      "--min <name=x>",
      "the worst acceptable score or diagnostic, as date_accuracy=0.98; repeat it for several",
      assignments,
    )
    .option(
      "--max <name=x>",
      "the most cost (USD a case), latency (p95, seconds), critical errors or diagnostic; 2x is twice the baseline's",
      assignments,
    )
    .option(...HELD_OUT)
    .option("--markdown <file>", "also write the result as Markdown")
    .option("--junit <file>", "also write the result as JUnit XML");
  bind(addScoringFlags(gate), async () => (await import("../actions/gate.ts")).gate);
};
