import { Argument } from "commander";
import type { CommandDefinition } from "../action.ts";
import { LIST_SUBJECTS } from "../flags.ts";

export const workspaceCommands: CommandDefinition = (program, bind) => {
  const demo = program
    .command("demo")
    .description("make a sample dataset, run the local strategies and print the leaderboard");
  bind(demo, async () => (await import("../actions/demo.ts")).demo);

  const init = program
    .command("init")
    .description("start a workspace with a commented config; it overwrites nothing");
  bind(init, async () => (await import("../actions/init.ts")).init);

  const list = program
    .command("list")
    .description("show what the workspace has")
    .addArgument(new Argument("<what>").choices(LIST_SUBJECTS))
    .option("--eval <id>", "only this eval's (default for strategies and switches: recognition)");
  bind(list, async () => (await import("../actions/list.ts")).list);
};
