import type { Box } from "./box.ts";

const OUTCOMES = [
  "correct",
  "wrong",
  "missed",
  "invented",
  /** The strategy said that it does not know, which is counted apart from being wrong. */
  "abstained",
  /** Outside the chosen scope: shown, but in no score. */
  "out-of-scope",
] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface FieldVerdict {
  readonly expected: string | null;
  readonly actual: string | null;
  readonly agrees: boolean;
}

/** Where a row is, in its list and on the document. */
export interface RowLocation {
  readonly index: number;
  readonly page?: number;
  readonly box?: Box;
}

/** The judgement of one row, or of a whole small answer. Every total derives from these. */
export interface Verdict {
  /** Unique in the case and the same in every run, so that runs can be compared row by row. */
  readonly key: string;
  /** What a reader calls it, and what "worst rows" groups by. Defaults to the key. */
  readonly label?: string;
  readonly outcome: Outcome;
  readonly fields: Readonly<Record<string, FieldVerdict>>;
  /** An error that could change a medical decision. */
  readonly critical: boolean;
  /** Short names to count and filter by, such as `wrong-unit`. */
  readonly errorKinds?: readonly string[];
  /** A pair that the eval's second-opinion comparator would refuse. */
  readonly suspect?: boolean;
  /** Why it is critical, suspect or an abstention. */
  readonly note?: string;
  /** What is wrong where no field can say it, such as the rules that a bundle breaks. */
  readonly reasons?: readonly string[];
  readonly expected?: RowLocation;
  readonly actual?: RowLocation;
  /** For a missed row: the index of the invented row that it became, as under another name. */
  readonly counterpart?: number | undefined;
}

export function isError({ outcome, critical }: Verdict): boolean {
  return critical || (outcome !== "correct" && outcome !== "out-of-scope");
}
