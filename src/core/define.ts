import type { z } from "zod";
import { documentSchema } from "./document.ts";
import type { BenchmarkEvalDefinition } from "./eval.ts";
import type { StageHandle } from "./stage.ts";
import type { StrategyDefinition, StrategyFamily } from "./strategy.ts";

export interface StrategyCall<Options> extends StageHandle {
  readonly options: Options;
  readonly repeat: number;
}

/** A pipeline that is one function. For several named stages, write a `StrategyDefinition`. */
export interface SimpleStrategy<Input, Output, Options> {
  readonly id: string;
  readonly description?: string;
  readonly family?: StrategyFamily;
  /** Turns the cache on. Change it whenever the answers could change. */
  readonly version?: string;
  /** It costs nothing. Otherwise its cost is unknown unless it calls `record({ costUsd })`. */
  readonly free?: boolean;
  readonly optionsSchema?: z.ZodType<Options>;
  run(input: Input, call: StrategyCall<Options>): Output | Promise<Output>;
}

/**
 * @example
 * defineStrategy({ id: "mine", run: (document: DocumentReference) => myPipeline(document.paths) })
 */
export function defineStrategy<Input, Output, Options = Record<string, never>>(
  strategy: SimpleStrategy<Input, Output, Options>,
): StrategyDefinition<Input, Output, Options> {
  const { id, version, free = strategy.family === "local" } = strategy;
  return {
    id,
    description: strategy.description ?? "",
    family: strategy.family ?? "custom",
    version,
    optionsSchema: strategy.optionsSchema,
    prepare: (options, { evalId }) => ({
      estimate: free ? async () => [] : undefined,
      run(input, context) {
        const key = {
          evalId,
          id,
          options,
          input: documentSchema.safeParse(input).data?.hash ?? input,
        };
        const cache = version === undefined ? undefined : { version, key, perRepeat: true };
        return context.stage({ name: id, free, cache }, async (stage) =>
          strategy.run(input, { ...stage, options, repeat: context.repeat }),
        );
      },
    }),
  };
}

type Definition<Input, Output, Truth> = BenchmarkEvalDefinition<Input, Output, Truth>;
type Defaulted = "description" | "inputKind" | "truthSchema" | "strategies";

/**
 * Gives an eval its types. The truth has the output's shape unless `truthSchema` says otherwise,
 * and the input is JSON unless `inputSchema` is `documentSchema`.
 */
export function defineEval<Input, Output, Truth = Output>(
  definition: Omit<Definition<Input, Output, Truth>, Defaulted> &
    Partial<Pick<Definition<Input, Output, Truth>, Defaulted>>,
): Definition<Input, Output, Truth> {
  const inputSchema: z.ZodType = definition.inputSchema;
  const outputSchema: z.ZodType = definition.outputSchema;
  return {
    description: "",
    inputKind: inputSchema === documentSchema ? "document" : "json",
    truthSchema: outputSchema as z.ZodType<Truth>,
    strategies: [],
    ...definition,
  };
}
