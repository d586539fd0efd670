import { Assignment, type Cells } from "./assignment.ts";

/** For a row, a whole number up to `MOST_MERIT` for each column. It may reuse one array. */
export type Merit = (row: number) => Uint16Array;

const MOST_MERIT = 0xffff;

/** Whether the weights leave anything to choose. */
function weigh({ columns, weights }: Cells, merits: Uint16Array, allowed: Uint16Array): boolean {
  let differences = 0;
  for (let cell = 0; cell < columns.length; cell++) {
    const column = columns[cell] ?? 0;
    const weight = allowed[column] === 0 ? 0 : (merits[column] ?? 0);
    weights[cell] = weight;
    differences |= weight ^ (weights[0] ?? 0);
  }
  return differences !== 0;
}

/**
 * For each row, its column in the optimal one-to-one choice among the cells where `allowed` is not
 * 0. The total of each merit is maximised before the next counts: each is solved on the cells that
 * the ones before have left, so no weight outgrows a double and a cell takes four bytes.
 * There may be no fewer columns than rows, and so the caller adds ones that allow nothing.
 */
export function bestMatching(
  allowed: readonly Uint16Array[],
  merits: Iterable<Merit>,
): (number | undefined)[] {
  const width = allowed[0]?.length ?? 0;
  const everyColumn = new Uint16Array(width).map((_, column) => column);
  const rows = allowed.map((own) => ({
    allowed: own,
    columns: everyColumn.slice(),
    weights: new Uint16Array(width),
  }));
  let bonuses = new Float64Array(width);
  let chosen: ArrayLike<number> = everyColumn;
  for (const merit of merits) {
    const undecided = rows.filter((cells, row) => weigh(cells, merit(row), cells.allowed));
    if (undecided.length === 0) continue;
    const assignment = new Assignment(rows, bonuses);
    chosen = assignment.columnOf;
    assignment.dropLooseCells();
    if (rows.every(({ columns }) => columns.length === 1)) break;
    // Where columns are to spare, a later merit must not leave out one that an earlier one needs.
    const bonus = width > rows.length ? MOST_MERIT * rows.length + 1 : 0;
    bonuses = bonuses.map((_, column) => (assignment.isNeeded(column) ? bonus : 0));
  }
  return allowed.map((own, row) => (own[chosen[row] ?? 0] ? chosen[row] : undefined));
}
