import { reaches, thresholdsOf } from "../../core/signals.ts";
import type { DocumentGroup } from "../../stats/error-rate.ts";
import { type Candidate, documentsNeeded, type Need, type Recommendation, vouch } from "./vouch.ts";

/** What is accepted or checked as one: a row, or a whole document. */
export interface Unit {
  readonly signal: number | undefined;
  readonly isWrong: boolean;
  readonly isCritical: boolean;
}

export interface TriagePoint {
  /** A signal of at least this is accepted. */
  readonly threshold: number;
  /** A share of all that was predicted. */
  readonly accepted: number;
  /** How many of the accepted are wrong, in one pass over the documents. */
  readonly wrong: number;
  readonly critical: number;
  /** The same two, as shares of the accepted. */
  readonly errorRate: number;
  readonly criticalRate: number;
}

export interface TriageCurve {
  /** The strictest threshold first. */
  readonly curve: readonly TriagePoint[];
  readonly recommended: Recommendation | null;
  /** Where none is recommended, and more labels could change that. */
  readonly needed: Need | null;
}

interface Tally {
  accepted: number;
  wrong: number;
}

/** Most documents are alike, and the tests then work on a few groups and not on thousands. */
function groupAlike(tallies: readonly Tally[]): DocumentGroup[] {
  const groups = new Map<number, Tally & { documents: number }>();
  for (const { accepted, wrong } of tallies) {
    const key = (accepted * (accepted + 1)) / 2 + wrong;
    const group = groups.get(key);
    if (group) group.documents++;
    else groups.set(key, { documents: 1, accepted, wrong });
  }
  return [...groups.values()];
}

/** Each document is the list of its units, over all its repeats. */
export function triageCurve(
  documents: readonly (readonly Unit[])[],
  maxError: number,
  repeats: number,
): TriageCurve {
  const all = documents.flat();
  const thresholds = thresholdsOf(all.map(({ signal }) => signal));
  const tallies = documents.map((): Tally => ({ accepted: 0, wrong: 0 }));
  const entering = thresholds.map((): { unit: Unit; tally: Tally }[] => []);
  for (const [place, tally] of tallies.entries()) {
    for (const unit of documents[place] ?? []) {
      const step = thresholds.findIndex((threshold) => reaches(unit.signal, threshold));
      entering[step]?.push({ unit, tally });
    }
  }

  const mostUnits = documents.reduce((most, { length }) => Math.max(most, length), 0);
  const totals = { accepted: 0, wrong: 0, critical: 0 };
  const [curve, candidates]: [TriagePoint[], Candidate[]] = [[], []];
  for (const [step, threshold] of thresholds.entries()) {
    for (const { unit, tally } of entering[step] ?? []) {
      tally.accepted++;
      tally.wrong += Number(unit.isWrong);
      totals.accepted++;
      totals.wrong += Number(unit.isWrong);
      totals.critical += Number(unit.isCritical);
    }
    const accepted = totals.accepted / all.length;
    candidates.push({
      threshold,
      accepted,
      groups: groupAlike(tallies),
      longest: accepted * mostUnits,
    });
    curve.push({
      threshold,
      accepted,
      wrong: totals.wrong / repeats,
      critical: totals.critical / repeats,
      errorRate: totals.wrong / totals.accepted,
      criticalRate: totals.critical / totals.accepted,
    });
  }
  const recommended = vouch(candidates, maxError);
  const needed = recommended ? null : documentsNeeded(candidates, maxError, documents.length);
  return { curve, recommended, needed };
}
