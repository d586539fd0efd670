import { z } from "zod";
import type { DocumentReference } from "../../../../core/document.ts";
import type { Prompt } from "../../../../core/prompt.ts";
import type { StrategyContext } from "../../../../core/stage.ts";
import type {
  StrategyDefinition,
  StrategyFamily,
  StrategySetup,
} from "../../../../core/strategy.ts";
import type { ResultList } from "../../../../lab/result-row.ts";
import {
  DEFAULT_MODEL,
  MODEL_REQUEST_OPTIONS,
  type ModelTask,
  modelOptionsShape,
  prepareModelTask,
} from "../../../../providers/llm/model-task.ts";
import { formatOfPrompt, type PromptReply } from "../../../../providers/llm/prompt-format.ts";
import { checkVariables, compilePrompt } from "../../../../providers/llm/prompt-template.ts";
import { jsonSchemaOf } from "../../../../providers/llm/reply-format.ts";
import { runTogether } from "../../../../providers/run-together.ts";
import { unreadWarnings } from "../unread-warning.ts";
import { mergeAnswers } from "./page-batches.ts";

/** The prompt that every built-in one includes as `{{rules}}`. */
const RULES_PROMPT = "reading-rules";

export const shapeOptionsSchema = z.strictObject({
  ...modelOptionsShape,
  pagesPerBatch: z.coerce.number().int().min(1).max(20),
  dpi: z.coerce.number().int().min(50).max(600).optional(),
});

export const SHAPE_REQUEST_OPTIONS = [...MODEL_REQUEST_OPTIONS, "pagesPerBatch", "dpi"];

/** What an ensemble's judge is given. A strategy that asks no model ignores the addition. */
export interface DisputedDocument extends DocumentReference {
  /** The text that tells a model what is in dispute on these pages. Empty if nothing is. */
  discrepancies?(pages: readonly number[]): string;
}

/** One way to have a model read a report. Its id is also the name of its prompt. */
export interface Shape<Reply> {
  readonly id: string;
  readonly description: string;
  readonly defaults?: Readonly<Record<string, unknown>>;
  /** What the model is asked to answer in. */
  readonly askedSchema: z.ZodType;
  /** Another schema, for a prompt that names the fields of that one. */
  askedSchemaFor?(prompt: Prompt): z.ZodType | undefined;
  /** How its answer is read. */
  readonly replySchema: z.ZodType<Reply>;
  /** Roughly, for estimates. */
  readonly outputTokensPerPage: number;
  /** Sees the whole document, once its batches are merged. */
  finish?(merged: ResultList, context: StrategyContext): ResultList;
}

export function identifyShape(
  { id, description, defaults }: Shape<unknown>,
  family: StrategyFamily,
  familyDefaults: Readonly<Record<string, unknown>>,
): Omit<StrategyDefinition, "prepare" | "optionsSchema"> {
  const common = { model: DEFAULT_MODEL, prompt: id };
  return {
    id,
    description,
    family,
    version: "1",
    defaults: { ...common, ...familyDefaults, ...defaults },
  };
}

interface PreparedShape<Reply> {
  readonly task: ModelTask<PromptReply<Reply>>;
  readonly variables: { readonly rules: string };
}

/** `materials` are the variables that the shape fills for each batch. */
export async function prepareShape<Reply>(
  shape: Shape<Reply>,
  options: z.infer<typeof shapeOptionsSchema>,
  materials: readonly string[],
  setup: StrategySetup,
): Promise<PreparedShape<Reply>> {
  const prompt = await setup.resolvePrompt(options);
  const names = ["rules", "pageCount", "discrepancies", ...materials];
  checkVariables(prompt, Object.fromEntries(names.map((name) => [name, ""])));
  const usesRules = compilePrompt(prompt).uses("rules");
  const rules = usesRules ? (await setup.resolvePrompt({ prompt: RULES_PROMPT })).text : "";
  const asked = shape.askedSchemaFor?.(prompt) ?? shape.askedSchema;
  const format = formatOfPrompt(prompt, shape.replySchema, jsonSchemaOf(asked));
  return { task: await prepareModelTask(options, prompt, format, setup), variables: { rules } };
}

export async function readInBatches<Batch>(
  { finish }: Shape<unknown>,
  document: DocumentReference,
  batches: readonly Batch[],
  context: StrategyContext,
  read: (batch: Batch) => Promise<ResultList>,
): Promise<ResultList> {
  const [first = { parameters: [] }, ...rest] = await runTogether(batches, read);
  const merged = rest.reduce(mergeAnswers, first as unknown) as ResultList;
  const results = finish ? finish(merged, context) : merged;
  const warnings = await unreadWarnings(document, results.parameters, { signal: context.signal });
  for (const warning of warnings) context.warn(warning);
  return results;
}
