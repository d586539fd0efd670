import { FAMILY_LABELS } from "../../core/strategy.ts";
import type { CommandDefinition } from "../action.ts";
import {
  addCallFlags,
  addExecutionFlags,
  addFilterFlags,
  addScoringFlags,
  assignments,
  milliseconds,
  numberFrom,
  oneOf,
  repeatable,
  wholeNumberFrom,
} from "../flags.ts";

const DATASET = "a name under datasets/, or a folder";
const STRATEGY = "ID or ID:option=value,option=value";
const EVAL = "the job to measure (default: recognition)";
const NAME = "a name to refer to the run by";

export const runningCommands: CommandDefinition = (program, bind) => {
  const run = program
    .command("run")
    .description("run strategies on a dataset, store the results and print the scores")
    .option("--dataset <dataset>", "a name under datasets/, a folder, or langfuse:NAME")
    .option("--strategy <spec>", `${STRATEGY}; repeat it for one run each`, repeatable)
    .option("--eval <id>", EVAL)
    .option("--name <name>", NAME)
    .option("--repeat <n>", "run each case n times", wholeNumberFrom(1, 1000))
    .option("--include-unlabelled", "run cases with no truth too; they are scored once labelled")
    .option("--resume <run>", "go on with a run that stopped; repeat it for several", repeatable)
    .option("--langfuse", "send the runs to Langfuse when they end")
    .option("--no-langfuse", "send nothing, whatever the config says");
  bind(addExecutionFlags(addFilterFlags(run)), async () => (await import("../actions/run.ts")).run);

  const extract = program
    .command("extract")
    .description("run one strategy on one document, with no truth and no stored run")
    .argument("<file>", "a document, a folder of page images, or a JSON input")
    .option("--strategy <spec>", STRATEGY, "local")
    .option("--eval <id>", EVAL);
  bind(addCallFlags(extract), async () => (await import("../actions/extract.ts")).extractOne);

  const score = program
    .command("score")
    .description("store another system's predictions as a run, and score them")
    .requiredOption("--dataset <dataset>", DATASET)
    .requiredOption(
      "--predictions <path>",
      "a JSON or JSON Lines file, a folder with raw-results.json, or one with an ID.json a case",
    )
    .option("--eval <id>", EVAL)
    .option("--name <name>", NAME)
    .option("--include-unlabelled", "store cases with no truth too; they are scored once labelled")
    .option(
      "--field-mapping <mapping>",
      "for JSON of another shape: a file, a name in the config, or pairs such as rows=…,name=… or code=…",
    );
  addScoringFlags(score)
    .optionsGroup("Describing the run, where its files use no usual key:")
    .option(
      "--paths <name=path,…>",
      "where the files have id, output, cost, totalCost, latency, model, family or date",
      assignments,
    )
    .addOption(oneOf("--latency-unit <unit>", "of stored times that name none", ["ms", "s"]))
    .option("--cost <usd>", "of each case", numberFrom(0))
    .option("--latency <time>", "of each case, as 850ms or 1.2s", milliseconds)
    .option("--model <name>", "the model that answered")
    .addOption(oneOf("--family <family>", "(default: custom)", Object.keys(FAMILY_LABELS)))
    .option("--date <day>", "when it ran, as 2025-03-31");
  bind(score, async () => (await import("../actions/score.ts")).score);
};
