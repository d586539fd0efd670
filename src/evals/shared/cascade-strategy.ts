import { z } from "zod";
import type { DocumentReference } from "../../core/document.ts";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { CaseFailure, endsCascade } from "../../core/failure.ts";
import { messageOf } from "../../core/input-error.ts";
import { findReplyFault, wrongShape } from "../../core/reply-fault.ts";
import { NO_SIGNALS, reaches, type Signals } from "../../core/signals.ts";
import type { StrategyContext } from "../../core/stage.ts";
import type { ResolvedStrategy, StrategyDefinition } from "../../core/strategy.ts";
import { checkReply } from "../../providers/reply-text.ts";
import { agreementSignals, parseSignal, printedSignals, storedSignals } from "./read-signals.ts";

const optionsSchema = z.strictObject({
  cheap: z.string("name the strategy to try first").min(1),
  costly: z.string("name the strategy for doubtful cases").min(1),
  signal: z.string("name a signal, such as confidence or printed").min(1),
  // An empty text would be read as 0, which keeps every answer.
  threshold: z.preprocess(
    (value) => (value === "" ? undefined : value),
    z.coerce.number("give the least signal at which the cheap answer stands"),
  ),
});

async function unlessBad<Result>(
  what: string,
  context: StrategyContext,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof CaseFailure && endsCascade(error.kind)) throw error;
    context.warn(`Went on without ${what}: ${messageOf(error)}`);
    return undefined;
  }
}

/** Any eval has it. It does what `recbench cascade` works out from two stored runs. */
export function cascadeStrategy(
  definition: BenchmarkEvalDefinition,
): StrategyDefinition<unknown, unknown, z.infer<typeof optionsSchema>> {
  async function answerOf(
    member: ResolvedStrategy,
    input: unknown,
    context: StrategyContext,
  ): Promise<unknown> {
    const answer = await member.run(input, context.member(member.id));
    const fault = findReplyFault(definition, answer, { input });
    if (fault) throw wrongShape(member.id, fault);
    return checkReply(definition.outputSchema, answer, member.id);
  }

  return {
    id: "cascade",
    description: "A cheap strategy, and a costly one for the cases where a signal doubts it",
    family: "hybrid",
    version: "1",
    optionsSchema,
    requestOptions: ["cheap", "costly", "signal", "threshold"],
    async prepare(options, setup) {
      const signal = parseSignal(definition, options.signal);
      const cheap = await setup.resolveMember(options.cheap);
      const costly = await setup.resolveMember(options.costly);
      const other =
        signal.kind === "agreement" ? await setup.resolveMember(signal.other) : undefined;
      const agreementOf = agreementSignals(definition);

      async function signalsOf(
        output: unknown,
        input: unknown,
        context: StrategyContext,
      ): Promise<Signals> {
        if (signal.kind === "stored") {
          const stored = storedSignals(output, signal.path, signal.sign);
          // A misspelt signal would send every case on, and pay for both, without a word.
          if (stored.whole === undefined && !stored.rows) {
            context.warn(`Went on, since ${cheap.id} gave no number called "${signal.path}".`);
          }
          return stored;
        }
        if (other) {
          const jsonInput = definition.inputKind === "json" ? input : undefined;
          return agreementOf(output, await answerOf(other, input, context), jsonInput);
        }
        const request = { document: input as DocumentReference, output };
        return context.stage({ name: "printed", free: true }, (stage) =>
          printedSignals(definition, {
            ...request,
            workspaceDirectory: stage.mayCache ? setup.workspaceDirectory : undefined,
            signal: stage.signal,
          }),
        );
      }

      return {
        async run(input, context) {
          const output = await unlessBad(cheap.id, context, () => answerOf(cheap, input, context));
          const signals =
            output === undefined
              ? NO_SIGNALS
              : await unlessBad("the signal", context, () => signalsOf(output, input, context));
          return reaches(signals?.whole, options.threshold)
            ? output
            : costly.run(input, context.member(costly.id));
        },
        // Which cases go on is not known beforehand, so all are taken to.
        async estimate(input) {
          const members = other ? [cheap, other, costly] : [cheap, costly];
          return (await Promise.all(members.map((member) => member.estimate(input)))).flat();
        },
      };
    },
  };
}
