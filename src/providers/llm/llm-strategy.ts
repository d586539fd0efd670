import { z } from "zod";
import { isRecord } from "../../core/canonical-json.ts";
import type { Prompt } from "../../core/prompt.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import { shapeOf } from "../../core/shape.ts";
import type { StrategyContext } from "../../core/stage.ts";
import type { StrategyDefinition, StrategySetup } from "../../core/strategy.ts";
import {
  DEFAULT_MODEL,
  MODEL_REQUEST_OPTIONS,
  type ModelTask,
  modelOptionsShape,
  prepareModelTask,
  type Question,
} from "./model-task.ts";
import { formatOfPrompt } from "./prompt-format.ts";
import { compilePrompt, type Variables } from "./prompt-template.ts";

const optionsSchema = z.strictObject(modelOptionsShape);

export interface LlmStrategy<Input, Reply, Output> {
  /** The name of the default prompt. */
  readonly prompt: string;
  readonly description?: string;
  /** Best a closed object, which every provider can enforce. Anything else is only described. */
  readonly replySchema: z.ZodType<Reply>;
  /** The eval. With it, a prompt's own schema and mapping lead straight to the eval's output. */
  readonly target?: ReplyTarget<Output>;
  /** More variables for the prompt. */
  readonly variables?: Variables;
  /** What the model is shown, as JSON. By default the whole input. */
  toRequest?(input: Input): unknown;
  /** Needed unless the reply is the output. */
  toOutput?(reply: Reply, input: Input): Output | Promise<Output>;
}

export function identifyLlm({
  prompt,
  description = "A language model, with a prompt that you can replace",
}: Pick<LlmStrategy<unknown, unknown, unknown>, "prompt" | "description">): Omit<
  StrategyDefinition,
  "prepare" | "optionsSchema"
> {
  const defaults = { model: DEFAULT_MODEL, prompt };
  return { id: "llm", description, family: "llm", version: "1", defaults };
}

interface PreparedLlm<Input, Output> {
  readonly prompt: Prompt;
  readonly task: ModelTask<unknown>;
  /** The strategy's own variables that the prompt uses, so that resume sees them change. */
  readonly resolvedOptions: Variables;
  answer(question: Question, input: Input, context: StrategyContext): Promise<Output>;
}

/** An output may refuse a key that it does not name, or take it for data. */
function takesOtherKeys(outputSchema: z.ZodType): boolean {
  const { fields, isClosed } = shapeOf(outputSchema);
  return fields.size > 0 && !isClosed;
}

export async function prepareLlm<Input, Reply, Output>(
  { replySchema, target, variables = {}, toOutput }: LlmStrategy<Input, Reply, Output>,
  options: z.infer<typeof optionsSchema>,
  setup: StrategySetup,
): Promise<PreparedLlm<Input, Output>> {
  const prompt = await setup.resolvePrompt(options);
  // A prompt with its own schema need not give all that the default one is made to give.
  const direct = prompt.config.schema === undefined ? undefined : target;
  const format = formatOfPrompt<unknown>(
    prompt,
    direct?.outputSchema ?? replySchema,
    undefined,
    direct,
  );
  const task = await prepareModelTask(options, prompt, format, setup);
  const { uses } = compilePrompt(prompt);
  const keepsPromptOutput = !target || takesOtherKeys(target.outputSchema);
  return {
    prompt,
    task,
    resolvedOptions: Object.fromEntries(Object.entries(variables).filter(([name]) => uses(name))),
    async answer(question, input, context) {
      const asked = { ...question, variables: { ...question.variables, ...variables } };
      const { reply, promptOutput } = await task.ask(asked, context);
      const output =
        toOutput && !direct ? await toOutput(reply as Reply, input) : (reply as Output);
      const isKept = promptOutput && keepsPromptOutput && isRecord(output);
      return isKept ? { ...output, promptOutput } : output;
    },
  };
}

/**
 * The `llm` strategy of an eval whose input is JSON. The input follows the prompt, unless the
 * prompt places it with `{{input}}`. Each of its fields is a variable too.
 */
export function defineLlmStrategy<Input, Reply, Output = Reply>(
  strategy: LlmStrategy<Input, Reply, Output>,
): StrategyDefinition<Input, Output, z.infer<typeof optionsSchema>> {
  const { toRequest = (input) => input } = strategy;
  return {
    ...identifyLlm(strategy),
    optionsSchema,
    requestOptions: MODEL_REQUEST_OPTIONS,
    async prepare(options, setup) {
      const { task, answer, resolvedOptions } = await prepareLlm(strategy, options, setup);
      function questionOf(input: Input): Question {
        const request = toRequest(input);
        const variables = { ...(isRecord(request) && request), ...strategy.variables };
        return { stage: "llm", material: { input: JSON.stringify(request) }, variables };
      }

      return {
        profile: task.model.profile,
        resolvedOptions,
        run: async (input, context) => answer(questionOf(input), input, context),
        async estimate(input) {
          task.check(questionOf(input));
          const key = toRequest(input);
          const characters = JSON.stringify(key).length;
          return [task.estimate({ key, characters, outputTokens: 500 + characters / 2 })];
        },
      };
    },
  };
}
