import { z } from "zod";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import type { AnyStrategy } from "../../core/registry.ts";
import { defineDocumentLlmStrategy } from "../../providers/llm/document-llm-strategy.ts";
import { defineLlmStrategy, type LlmStrategy } from "../../providers/llm/llm-strategy.ts";
import { jsonSchemaOf } from "../../providers/llm/reply-format.ts";
import { ownPipelineStrategies } from "./json-strategies.ts";

type AskedAs = Pick<LlmStrategy<unknown, unknown, unknown>, "replySchema" | "toOutput">;

/** Providers enforce a schema only for an object, so a list or a word is asked for inside one. */
function askedAs(outputSchema: z.ZodType): AskedAs {
  if (jsonSchemaOf(outputSchema).type === "object") return { replySchema: outputSchema };
  const replySchema = z.object({ answer: outputSchema });
  return { replySchema, toOutput: (reply) => (reply as z.infer<typeof replySchema>).answer };
}

/** A schema of another library, or another version of zod, cannot be shown to a model. */
function llmStrategies(target: BenchmarkEvalDefinition): AnyStrategy[] {
  let asked: AskedAs;
  try {
    asked = askedAs(target.outputSchema);
  } catch {
    return [];
  }
  const variables = { evalDescription: target.description || target.evalId };
  const llm = { prompt: "own-eval", variables, target, ...asked };
  return [
    target.inputKind === "document" ? defineDocumentLlmStrategy(llm) : defineLlmStrategy(llm),
  ];
}

/** `llm`, `http` and `command`, made from nothing but the definition of a user's own eval. */
export function stockStrategies(definition: BenchmarkEvalDefinition): AnyStrategy[] {
  return [...llmStrategies(definition), ...ownPipelineStrategies(definition)];
}
