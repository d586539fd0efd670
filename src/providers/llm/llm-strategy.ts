import { z } from "zod";
import { isRecord } from "../../core/canonical-json.ts";
import type { StrategyDefinition } from "../../core/strategy.ts";
import {
  DEFAULT_MODEL,
  MODEL_REQUEST_OPTIONS,
  modelOptionsShape,
  prepareModelTask,
} from "./model-task.ts";
import { formatOfPrompt } from "./prompt-format.ts";

const optionsSchema = z.strictObject(modelOptionsShape);

export interface LlmStrategy<Input, Reply, Output> {
  /** The name of the default prompt. */
  readonly prompt: string;
  readonly description?: string;
  /** Best a closed object, which every provider can enforce. Anything else is only described. */
  readonly replySchema: z.ZodType<Reply>;
  /** What the model is shown, as JSON. By default the whole input. */
  toRequest?(input: Input): unknown;
  /** Needed unless the reply is the output. */
  toOutput?(reply: Reply, input: Input): Output | Promise<Output>;
}

/**
 * The `llm` strategy of an eval whose input is JSON. The input follows the prompt, unless the
 * prompt places it with `{{input}}`. Each of its fields is a variable too.
 */
export function defineLlmStrategy<Input, Reply, Output = Reply>({
  prompt: defaultPrompt,
  description = "A language model, with a prompt that you can replace",
  replySchema,
  toRequest = (input) => input,
  toOutput = (reply) => reply as unknown as Output,
}: LlmStrategy<Input, Reply, Output>): StrategyDefinition<
  Input,
  Output,
  z.infer<typeof optionsSchema>
> {
  return {
    id: "llm",
    description,
    family: "llm",
    version: "1",
    optionsSchema,
    defaults: { model: DEFAULT_MODEL, prompt: defaultPrompt },
    requestOptions: MODEL_REQUEST_OPTIONS,
    async prepare(options, setup) {
      const prompt = await setup.resolvePrompt(options);
      const task = prepareModelTask(options, prompt, formatOfPrompt(prompt, replySchema), setup);
      return {
        profile: task.model.profile,
        async run(input, context) {
          const request = toRequest(input);
          const variables = isRecord(request) ? request : {};
          const { reply, promptOutput } = await task.ask(
            { stage: "llm", material: { input: JSON.stringify(request) }, variables },
            context,
          );
          const output = await toOutput(reply, input);
          return promptOutput && isRecord(output) ? { ...output, promptOutput } : output;
        },
        async estimate(input) {
          const key = toRequest(input);
          const characters = JSON.stringify(key).length;
          return [task.estimate({ key, characters, outputTokens: 500 + characters / 2 })];
        },
      };
    },
  };
}
