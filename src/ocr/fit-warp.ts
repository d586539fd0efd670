import type { Point } from "../documents/geometry.ts";

/** Two points that should come out at the same height, give or take `tolerance`. */
export interface LevelPair {
  readonly from: Point;
  readonly to: Point;
  readonly tolerance: number;
}

/** One shape that a page may be bent in, and how much of it is to be expected. */
export interface Bend {
  readonly shape: (point: Point) => number;
  readonly expected: number;
}

const ROUNDS = 5;

function dot(first: readonly number[], second: readonly number[]): number {
  return first.reduce((sum, value, index) => sum + value * (second[index] ?? 0), 0);
}

/** Gauss-Jordan elimination of rows that end in their right-hand side. The matrix is positive definite. */
function solve(system: number[][]): number[] {
  let rows = system;
  for (let pivot = 0; pivot < rows.length; pivot++) {
    const lead = rows[pivot] ?? [];
    const unit = lead.map((value) => value / (lead[pivot] ?? 1));
    rows = rows.map((row, index) =>
      index === pivot
        ? unit
        : row.map((value, column) => value - (row[pivot] ?? 0) * (unit[column] ?? 0)),
    );
  }
  return rows.map((row) => row.at(-1) ?? 0);
}

/**
 * Finds the mix of bends that best levels the pairs, by least squares that discounts outliers.
 * Returns the height that a point has once the bends are taken out.
 */
export function fitWarp(
  pairs: readonly LevelPair[],
  bends: readonly Bend[],
): (point: Point) => number {
  const equations = pairs.map(({ from, to, tolerance }) => ({
    terms: bends.map(({ shape }) => (shape(to) - shape(from)) / tolerance),
    rise: (to.y - from.y) / tolerance,
  }));
  let amounts = bends.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const weights = equations.map(({ terms, rise }) =>
      round === 0 ? 1 : 1 / (1 + (rise - dot(terms, amounts)) ** 2),
    );
    const columns = bends.map((_, index) => equations.map(({ terms }) => terms[index] ?? 0));
    const rises = equations.map(({ rise }) => rise);
    amounts = solve(
      bends.map(({ expected }, row) => {
        const weighted = weights.map((weight, index) => weight * (columns[row]?.[index] ?? 0));
        const products = columns.map(
          (column, index) => dot(weighted, column) + (index === row ? expected ** -2 : 0),
        );
        return [...products, dot(weighted, rises)];
      }),
    );
  }
  return (point) => {
    const shapes = bends.map(({ shape }) => shape(point));
    return point.y - dot(amounts, shapes);
  };
}
