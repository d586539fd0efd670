import { CommanderError } from "commander";
import type { Action, Bind } from "./action.ts";
import { watchDroppedValues } from "./dropped-values.ts";
import { EXIT } from "./exit-codes.ts";
import { createProgram } from "./program.ts";
import type { GlobalOptions } from "./session.ts";

async function perform<Options>(
  load: () => Promise<Action<Options>>,
  options: Options & GlobalOptions,
  args: readonly string[],
  warnings: readonly string[],
): Promise<number> {
  const { Session } = await import("./session.ts");
  const session = new Session(options);
  session.warn(...warnings);
  try {
    const exitCode = await (await load())(session, options, args);
    return session.signalExitCode ?? exitCode;
  } catch (error) {
    const failure = error instanceof Error ? error : new Error(String(error));
    const isExpected = failure.name === "InputError" || failure.name === "CaseFailure";
    const hint = isExpected ? "" : " (unexpected; add --debug for the stack trace)";
    session.note(options.debug ? String(failure.stack) : `Error: ${failure.message}${hint}`);
    return session.signalExitCode ?? (isExpected ? EXIT.badInput : EXIT.internal);
  }
}

export async function main(argv: readonly string[]): Promise<number> {
  let exitCode: number = EXIT.done;
  const bind: Bind = (command, load) => {
    const droppedValues = watchDroppedValues(command);
    command.action(async () => {
      exitCode = await perform(load, command.optsWithGlobals(), command.args, droppedValues());
    });
  };
  try {
    await createProgram(bind).parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    throw error;
  }
}
