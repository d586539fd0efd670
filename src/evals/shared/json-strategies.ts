import type { EvalScoring, KeyHooks } from "../../core/eval.ts";
import type { StrategyDefinition, StrategySetup } from "../../core/strategy.ts";
import { defineCommandStrategy } from "../../providers/custom/command-strategy.ts";
import { defineHttpStrategy } from "../../providers/custom/http-strategy.ts";

interface LocalStrategy<Input, Output> {
  readonly description: string;
  readonly version: string;
  /** Loads what the rules need at the first case, and outside any case's latency. */
  prepare(setup: StrategySetup): () => Promise<(input: Input) => Output>;
}

/** A keyless strategy of rules. It is quicker to run than to look up, so it is never cached. */
export function defineLocalStrategy<Input, Output>({
  prepare,
  ...identity
}: LocalStrategy<Input, Output>): StrategyDefinition<Input, Output, unknown> {
  return {
    ...identity,
    id: "local",
    family: "local",
    prepare(_options, setup) {
      const load = prepare(setup);
      let loaded: ReturnType<typeof load> | undefined;
      return {
        async run(input, context) {
          loaded ??= load();
          const answer = await loaded;
          return context.stage({ name: "rules", free: true }, async () => answer(input));
        },
      };
    },
  };
}

/** `http` and `command`, by which users bring their own pipeline. */
export function ownPipelineStrategies<Input, Output, Truth>(
  scoring: EvalScoring<Input, Output, Truth> & KeyHooks,
): StrategyDefinition<Input, Output, unknown>[] {
  return [
    defineHttpStrategy<Input, Output>(scoring),
    defineCommandStrategy<Input, Output>(scoring),
  ];
}
