import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { type DocumentReference, documentSchema } from "../../core/document.ts";
import { CaseFailure } from "../../core/failure.ts";
import { redactorOf } from "../../core/redact.ts";
import type { StageHandle } from "../../core/stage.ts";
import type { StrategyDefinition } from "../../core/strategy.ts";
import { unreadableFile } from "../../documents/document-file.ts";
import { withScratchFolder } from "../../store/scratch-folder.ts";
import { secretsIn } from "../../store/secrets.ts";
import { excerpt } from "../reply-text.ts";
import { type PipelineTarget, pipelineOptionsShape, preparePipeline } from "./pipeline-strategy.ts";
import { runProgram } from "./run-program.ts";

const FILE = "{file}";
const SHOWN_ERROR_CHARACTERS = 300;
/** Node, Java and .NET print the cause before the stack, which would push it out of the message. */
const STACK_FRAME = /^[ \t]+at .*$\r?\n?/gm;

/** Quotes group words. A backslash is an ordinary character, as Windows paths need. */
function splitWords(given: unknown): unknown {
  if (typeof given !== "string") return given;
  const words = given.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}

const REMEDY = 'give the program to run, as in command:run="python3 extract.py"';

const optionsSchema = z.strictObject({
  /** The input's path takes the place of `{file}`, or else comes last. */
  run: z.preprocess(splitWords, z.array(z.string(), { error: REMEDY }).min(1, REMEDY)),
  ...pipelineOptionsShape,
});

/** The truth lies beside the original, where a careless program could pick it up. */
async function copyDocument({ name, paths }: DocumentReference, folder: string): Promise<string> {
  const copy = join(folder, basename(name));
  const isFolder = paths.length > 1 || basename(paths[0] ?? "") !== basename(name);
  if (isFolder) await mkdir(copy);
  for (const path of paths) {
    await copyFile(path, isFolder ? join(copy, basename(path)) : copy).catch((error: unknown) => {
      throw unreadableFile(name, error);
    });
  }
  return copy;
}

async function writeInput(input: unknown, folder: string): Promise<string> {
  const path = join(folder, "input.json");
  await writeFile(path, JSON.stringify(input));
  return path;
}

/** Runs the user's own program on a copy of the input, and reads JSON from its standard output. */
export function defineCommandStrategy<Input, Output>(
  target: PipelineTarget<Output>,
): StrategyDefinition<Input, Output, z.infer<typeof optionsSchema>> {
  return {
    id: "command",
    description: "Your own pipeline as a program",
    family: "custom",
    optionsSchema,
    prepare(options, setup) {
      const { environment, workspaceDirectory: directory } = setup;
      const { run } = options;
      const words = run.some((word) => word.includes(FILE)) ? run : [...run, FILE];
      const label = `The command ${run[0]}`;
      const redact = redactorOf(secretsIn(environment));

      function call(input: unknown, stage: StageHandle): Promise<string> {
        return withScratchFolder(async (folder) => {
          const path = await (target.inputKind === "document"
            ? copyDocument(documentSchema.parse(input), folder)
            : writeInput(input, folder));
          const { fault, stdout, stderr } = await runProgram(
            words.map((word) => word.replaceAll(FILE, () => path)),
            { directory, environment, signal: stage.signal },
          );
          if (fault === undefined) return redact(stdout);
          const errors = redact(stderr).trim();
          stage.record({ rawReply: redact(stdout), notes: { stderr: errors } });
          const lastWords = excerpt(errors.replace(STACK_FRAME, "").slice(-SHOWN_ERROR_CHARACTERS));
          throw new CaseFailure("crash", `${label} ended with ${fault}. ${lastWords}`.trim());
        });
      }

      const notJsonRemedy = "Print the JSON alone to standard output, and logs to standard error.";
      return preparePipeline(
        { name: "command", label, notJsonRemedy, call },
        target,
        options,
        setup,
      );
    },
  };
}
