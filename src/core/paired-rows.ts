import type { Verdict } from "./verdict.ts";

/** A row, or a whole small answer, with all of its keys. */
export type Row = Readonly<Record<string, unknown>>;

export interface RowPair {
  readonly truth: Row;
  readonly predicted: Row;
  readonly verdict: Verdict;
}

/** The rows of a case as the comparator paired them, without those outside its scope. */
export interface PairedRows {
  readonly pairs: readonly RowPair[];
  readonly missed: readonly Row[];
  readonly invented: readonly Row[];
}

interface Listed {
  readonly parameters: readonly Row[];
}

/** For an eval whose verdicts say where their rows are in `parameters`. */
export function pairListedRows(
  output: Listed,
  label: Listed,
  verdicts: readonly Verdict[],
): PairedRows {
  const [pairs, missed, invented]: [RowPair[], Row[], Row[]] = [[], [], []];
  for (const verdict of verdicts) {
    if (verdict.outcome === "out-of-scope") continue;
    const truth = label.parameters[verdict.expected?.index ?? -1];
    const predicted = output.parameters[verdict.actual?.index ?? -1];
    if (truth && predicted) pairs.push({ truth, predicted, verdict });
    else if (truth) missed.push(truth);
    else if (predicted) invented.push(predicted);
  }
  return { pairs, missed, invented };
}
