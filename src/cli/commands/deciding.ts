import type { Command } from "commander";
import type { CommandDefinition } from "../action.ts";
import { addStatisticsFlags, addTruthFlags, numberFrom } from "../flags.ts";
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
