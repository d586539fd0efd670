import { Command } from "commander";
import { toolVersion } from "../store/package-files.ts";
import type { Bind, CommandDefinition } from "./action.ts";
import { datasetCommands } from "./commands/dataset.ts";
import { decidingCommands } from "./commands/deciding.ts";
import { experimentCommand } from "./commands/experiment.ts";
import { generateCommand } from "./commands/generate.ts";
import { langfuseCommands } from "./commands/langfuse.ts";
import { reportingCommands } from "./commands/reporting.ts";
import { runningCommands } from "./commands/running.ts";
import { runsCommands } from "./commands/runs.ts";
import { serveCommand } from "./commands/serve.ts";
import { workspaceCommands } from "./commands/workspace.ts";

const COMMANDS: readonly CommandDefinition[] = [
  workspaceCommands,
  generateCommand,
  datasetCommands,
  runningCommands,
  reportingCommands,
  decidingCommands,
  runsCommands,
  experimentCommand,
  langfuseCommands,
  serveCommand,
];

export function createProgram(bind: Bind): Command {
  const program = new Command("recbench")
    .description("The benchmark for pipelines that read blood-test reports")
    .version(toolVersion())
    .option(
      "--workspace <dir>",
      "the folder of datasets and results (default: RECBENCH_WORKSPACE, else here)",
    )
    .option("--json", "print JSON, and nothing else, to stdout")
    .option("--debug", "show stack traces")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for usage.")
    .exitOverride();
  for (const define of COMMANDS) define(program, bind);
  return program;
}
