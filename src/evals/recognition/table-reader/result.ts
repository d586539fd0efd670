import type { Edges } from "../../../core/box.ts";
import type { Cell } from "./cells.ts";
import type { Field } from "./field.ts";
import type { Line } from "./line.ts";
import type { Sex } from "./tiers.ts";

/** What every way of reading a page needs to know of it. */
export interface Setting {
  readonly isOcr: boolean;
  readonly rules: readonly Edges[];
  readonly sex?: Sex | undefined;
}

/** What may be one result, with the place of each part. */
export interface Candidate {
  /** Of the value. */
  readonly line: Line;
  readonly name: Field | undefined;
  readonly value: Cell;
  readonly unit?: Field | undefined;
  readonly range?: Field | undefined;
  readonly flag?: Field | undefined;
  /** As printed above its column, or before its line. */
  readonly date?: string | undefined;
  /** Those of all the results of a cumulative table. */
  readonly dates?: readonly string[] | undefined;
  /** What its place says for it: a title above it, or the shape of a card. */
  readonly placeEvidence: number;
  /** Of its grid, if it has one. */
  readonly margin?: number;
}

export interface Result extends Candidate {
  /** The log-odds that it is a result. */
  readonly evidence: number;
}
