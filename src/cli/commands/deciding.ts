import type { Command } from "commander";
import type { CommandDefinition } from "../action.ts";
import {
  addCaseFlags,
  addStatisticsFlags,
  addTruthFlags,
  assignments,
  numberFrom,
  repeatable,
  wholeNumberFrom,
} from "../flags.ts";
import { RUN } from "./reporting.ts";

function addSignalFlags(command: Command): Command {
  return command
    .requiredOption(
      "--signal <signal>",
      "a number of the rows, such as confidence or agreement; agreement:RUN; or printed",
    )
    .option("--out <file>", "write an HTML report with the charts, or JSON, by the file's ending")
    .option("--no-images", "leave the pages out of the HTML report");
}

export const decidingCommands: CommandDefinition = (program, bind) => {
  const duel = program
    .command("duel")
    .description("is run B better than run A, on documents without labels?")
    .argument("<a>", RUN)
    .argument("<b>", RUN)
    .argument("[more...]", "with further runs, it ranks the documents most worth labelling")
    .option("--budget <n>", "how many rulings to ask for (default: 300)", wholeNumberFrom(1))
    .option(
      "--audit <n>",
      "draw n whole documents to label, for the errors that both make",
      wholeNumberFrom(0),
    )
    .option("--questions <n>", "print the next n questions, as JSON", wholeNumberFrom(0))
    .option("--rulings <file>", "store the answers in this JSON file, and print the new state")
    .option("--by <name>", "who made those rulings (default: your user name)")
    .option("--draft", "give each document that is ruled to its end a draft label")
    .option("--seed <n>", "the seed of the documents' order", wholeNumberFrom(0))
    .option("--held-out", "also show how they differ in the held-out cases");
  bind(
    addCaseFlags(duel)
      .option("--limit <n>", "only the first n cases", wholeNumberFrom(1))
      .option("--comparator <name>", "when rows agree: clinical (the default), standard or strict")
      .option("--switch <name=value>", 'set one switch; see "recbench list switches"', assignments)
      .option(
        "--scope <scope>",
        "blood or latest: leave other rows out; repeat it for both",
        repeatable,
      )
      .option("--mapping <file>", "synonyms of names, as JSON or CSV"),
    async () => (await import("../actions/duel.ts")).duel,
  );

  const triage = program
    .command("triage")
    .description("which rows can skip a human?")
    .argument("<run>", RUN)
    .option(
      "--max-error <x>",
      "the share of accepted rows that may be wrong (default: 0.01)",
      numberFrom(0, 1),
    );
  bind(
    addTruthFlags(addSignalFlags(triage)),
    async () => (await import("../actions/signals.ts")).triage,
  );

  const cascade = program
    .command("cascade")
    .description("what if only doubtful cases went on to the costly pipeline?")
    .argument("<cheap>", RUN)
    .argument("<costly>", RUN)
    .option(
      "--max-drop <x>",
      "choose the cheapest threshold within this of the costly run's score (default: 0.01)",
      numberFrom(0, 1),
    )
    .option(
      "--max-share <x>",
      "or choose the best that sends on at most this share of the cases",
      numberFrom(0, 1),
    );
  bind(
    addStatisticsFlags(addSignalFlags(cascade)),
    async () => (await import("../actions/signals.ts")).cascade,
  );
};
