import type { CommandDefinition } from "../action.ts";
import { addChangeFlags } from "../flags.ts";
import { RUN } from "./reporting.ts";

export const runsCommands: CommandDefinition = (program, bind) => {
  const runs = program.command("runs").description("delete and rename stored runs");

  const deleting = runs
    .command("delete")
    .description("delete runs and their cached scores")
    .argument("<run...>", RUN);
  bind(addChangeFlags(deleting), async () => (await import("../actions/change.ts")).runsDelete);

  const rename = runs
    .command("rename")
    .description("give a run another name; its id stays")
    .argument("<run>", RUN)
    .argument("<name>", "the new name");
  bind(addChangeFlags(rename), async () => (await import("../actions/change.ts")).runsRename);
};
