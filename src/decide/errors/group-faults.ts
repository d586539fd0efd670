import type { Cause, Fault } from "../../core/fault.ts";
import { groupBy } from "../../core/group-by.ts";
import type { ScoredCase } from "../../report/score-case.ts";

/** Chance alone repeats some slips, so a cause stands apart only as this share of its wider one. */
const LEAST_SHARE = 0.1;

type Named = Pick<ScoredCase, "caseId">;

export interface CaseFault<Case extends Named = ScoredCase> {
  readonly scored: Case;
  readonly fault: Fault;
}

export interface FaultGroup<Item> {
  readonly cause: Cause;
  readonly members: readonly Item[];
}

/** A cause recurs when it is seen in two places. The repeats of a case are one place. */
function recurs(members: readonly CaseFault<Named>[]): boolean {
  const [first] = members;
  return members.some(
    ({ scored, fault }) =>
      scored.caseId !== first?.scored.caseId ||
      (scored === first.scored && fault.cause !== first.fault.cause),
  );
}

/** Sorts faults by their causes, the largest group first. */
export function groupFaults<Item extends CaseFault<Named>>(
  items: readonly Item[],
): FaultGroup<Item>[] {
  const narrow = groupBy(items, ({ fault }) => fault.cause.description);
  const wide = groupBy(items, ({ fault }) => fault.cause.orElse?.description);
  const recurring = new Set([...narrow.values()].filter(recurs));
  const causeOf = ({ fault: { cause } }: Item): Cause => {
    const own = narrow.get(cause.description);
    if (!cause.orElse || !own) return cause;
    const among = wide.get(cause.orElse.description)?.length ?? 0;
    return recurring.has(own) && own.length >= LEAST_SHARE * among ? cause : cause.orElse;
  };
  return [...groupBy(items, (item) => causeOf(item).description).values()]
    .map((members) => ({ cause: causeOf(members[0]), members }))
    .sort(
      (first, second) =>
        second.members.length - first.members.length ||
        first.cause.description.localeCompare(second.cause.description),
    );
}
