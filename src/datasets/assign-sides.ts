import type { CaseMetadata } from "../core/case-metadata.ts";
import { groupBy } from "../core/group-by.ts";
import { createRandom } from "../core/random.ts";
import type { Side } from "../core/sides.ts";
import { sum } from "../stats/summary.ts";

export interface SplitCandidate extends Pick<CaseMetadata, "language" | "kind"> {
  readonly id: string;
  /** Equal for identical documents or inputs. */
  readonly content: string;
  /** A side that it keeps. */
  readonly side: Side | undefined;
}

type Twins = readonly [SplitCandidate, ...SplitCandidate[]];

const ALL = "all";

/** The groups of which each should have the same share held out. */
function groupsOf({ language, kind }: SplitCandidate): string[] {
  const [ofLanguage, ofKind] = [`language ${language ?? ""}`, `kind ${kind ?? ""}`];
  return [ALL, ofLanguage, ofKind, `${ofLanguage} ${ofKind}`];
}

/** A copy of a development case has been seen, whatever its other copies are. */
function keptSide(twins: Twins): Side | undefined {
  const sides = twins.map(({ side }) => side);
  return sides.includes("development") ? "development" : sides.find(Boolean);
}

/**
 * Gives a side to each case that has none. It holds out one document after another, each time from
 * the language and kind that are furthest below their share, until the whole has its share.
 */
export function assignSides(
  cases: readonly SplitCandidate[],
  heldOutShare: number,
  seed: number,
): Map<string, Side> {
  const sides = new Map<string, Side>();
  const shortfall = new Map<string, number>();
  function owe(one: SplitCandidate, amount: number): void {
    for (const group of groupsOf(one)) shortfall.set(group, (shortfall.get(group) ?? 0) + amount);
  }
  function place(twins: Twins, side: Side): void {
    for (const one of twins) {
      sides.set(one.id, one.side ?? side);
      if (sides.get(one.id) === "held-out") owe(one, -1);
    }
  }

  for (const one of cases) owe(one, heldOutShare);
  const documents = [...groupBy(cases, ({ content }) => content).values()];
  for (const twins of documents) place(twins, keptSide(twins) ?? "development");

  const free = createRandom("split", seed).shuffle(documents.filter((twins) => !keptSide(twins)));
  const queues = [...groupBy(free, ([first]) => groupsOf(first).join()).values()];
  const need = ([next]: Twins[]): number =>
    next
      ? sum(groupsOf(next[0]).map((group) => shortfall.get(group) ?? 0))
      : Number.NEGATIVE_INFINITY;
  let lacksHeldOut = !cases.some(({ side }) => side === "held-out");
  // However few the cases, and whatever the share, neither side is left empty.
  let spare = free.length - Number(!cases.some(({ side }) => side === "development"));
  for (let left = free.length; left > 0 && spare > 0; left--) {
    const twins = queues.reduce((most, queue) => (need(queue) > need(most) ? queue : most)).shift();
    if (!twins || (!lacksHeldOut && twins.length / 2 > (shortfall.get(ALL) ?? 0))) continue;
    place(twins, "held-out");
    lacksHeldOut = false;
    spare--;
  }
  return sides;
}
