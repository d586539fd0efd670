import type { Cell } from "./cells.ts";
import type { Field } from "./field.ts";
import type { Line, Rules } from "./line.ts";
import type { Sex } from "./tiers.ts";

/** What every way of reading a page needs to know of it. */
export interface Setting {
  readonly isOcr: boolean;
  readonly rules: Rules;
  readonly sex?: Sex | undefined;
}

/** What may be one result, with the place of each part. */
export interface Result
  extends Partial<Record<"name" | "unit" | "range" | "flag", Field | undefined>> {
  readonly value: Cell;
  readonly line: Line;
  /** As printed above its column or before its line, and those of all its table's results. */
  readonly date?: string | undefined;
  readonly dates?: readonly (string | undefined)[] | undefined;
  /** The log-odds that it is a result. Until it is judged, only what its place says. */
  readonly evidence: number;
  /** Of its grid, if it has one. */
  readonly margin?: number;
}
