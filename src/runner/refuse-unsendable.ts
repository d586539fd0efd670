import type { EvalScoring } from "../core/eval.ts";
import { CaseFailure } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { type CasePlan, readInput } from "./plan-cases.ts";

/**
 * A template or prompt may name a key that only the cases can vouch for. If none of them can fill
 * it, that is a typing error, and no strategy of the run should be paid for.
 */
export async function refuseUnsendable(
  definition: EvalScoring,
  strategy: ResolvedStrategy,
  cases: readonly CasePlan[],
): Promise<void> {
  if (definition.inputKind !== "json") return;
  let first: string | undefined;
  for (const casePlan of cases) {
    const fault = await strategy.estimate(readInput(definition, casePlan)).then(
      () => undefined,
      (error: unknown) => error,
    );
    if (!(fault instanceof CaseFailure && fault.kind === "input")) return;
    first ??= `As for "${casePlan.planned.id}": ${fault.message}`;
  }
  if (first) throw new InputError(`The strategy "${strategy.id}" can send no case. ${first}`);
}
