import { groupNeighbours } from "../../../core/group-by.ts";
import type { Draft } from "./draft.ts";
import { isQuantity } from "./field.ts";

/** In font sizes: the lines of one cell stand closer than this, and rows with padding do not. */
const CELL_LEADING = 1.25;
const MOST_LINES = 9;

function holdsResult({ measurements: [first], standsApart, columns }: Draft): boolean {
  if (!first || !standsApart) return false;
  const { value, unit, range } = first;
  const isTitled = columns.titleOf(value) === "value";
  if (value.kind === "finding") return isTitled || range !== undefined;
  return isQuantity(value) && (isTitled || (unit ?? range) !== undefined);
}

function isClose({ line: above }: Draft, { line }: Draft): boolean {
  return line.middle - above.middle < CELL_LEADING * Math.max(line.size, above.size);
}

/** The lines of one row of a table, which has cells of several lines. */
export interface Band {
  /** The position of the line with the value. */
  readonly owner: number;
  readonly from: number;
  readonly to: number;
}

/**
 * For each line, the row that it is part of, where white space shows it: lines that are set close,
 * have space above and below, and hold one result between them.
 */
export function findBands(drafts: readonly Draft[]): (Band | undefined)[] {
  const runs = groupNeighbours(drafts.entries(), ([, above], [, below]) => isClose(above, below));
  return runs.flatMap((run) => {
    const [owner, rival] = run.filter(([, draft]) => holdsResult(draft)).map(([index]) => index);
    const from = run[0]?.[0] ?? 0;
    const isRow = owner !== undefined && rival === undefined && run.length <= MOST_LINES;
    const band = isRow ? { owner, from, to: from + run.length } : undefined;
    return run.map(() => band);
  });
}

/** The lines of a row whose value has about as many above it as below, and else none. */
export function centredRow(
  drafts: readonly Draft[],
  index: number,
  band: Band | undefined,
): Draft[] {
  if (band?.owner !== index) return [];
  const [above, below] = [index - band.from, band.to - 1 - index];
  const isCentred = above > 0 && below > 0 && Math.abs(above - below) <= 1;
  return isCentred ? drafts.slice(band.from, band.to) : [];
}
