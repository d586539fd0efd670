import { groupBy } from "../../../core/group-by.ts";
import { fromLeft, gapAcross, unionOfEdges } from "../../../documents/geometry.ts";
import { sum } from "../../../stats/summary.ts";
import type { Column } from "./columns.ts";
import { consistency, type Entry, fitOf, hasFigure } from "./entries.ts";
import { isText } from "./field.ts";
import type { Line } from "./line.ts";
import { KINDS, type Role, WEIGHTS } from "./weights.ts";

const ROLES = Object.keys(KINDS) as Role[];
/** How many ways of giving roles to the columns so far are kept for the next. */
const BEAM = 100;
/** A role that suits a column's cells worse than this, on average, is not tried. */
const LEAST_FIT = -1.3;
/** In font sizes. */
const DEEPEST_INDENT = 5;

/** A column in one role, with how well its own cells and its title suit that. */
interface Option {
  readonly entries: readonly Entry[];
  readonly role: Role;
  readonly fit: number;
}

/** Results may count upwards too, but they follow their names or have a title. */
function isSerial({ cells, title }: Column): boolean {
  const amounts = Array.from(cells, ([line, { head, left }]) =>
    line.cells.some((other) => isText(other) && other.left < left) ? NaN : Number(head.text),
  );
  const counted = amounts.filter((amount, at) => amount - 1 === amounts[at - 1]).length;
  return title?.role !== "value" && counted > Math.max(2, cells.size / 2);
}

function optionsOf(column: Column, trust: number): Option[] {
  const { cells, title } = column;
  // A line of words alone is a heading, a comment or the rest of a name, and says little.
  const sayOf = ({ line }: Entry): number => (hasFigure(line) ? 1 : 0.2);
  return (isSerial(column) ? (["other"] as const) : ROLES).flatMap((role) => {
    const entries = Array.from(cells, ([line, cell]) => ({ ...cell, line, role, title }));
    const fit = sum(entries.map((entry) => sayOf(entry) * fitOf(entry, trust)));
    return fit < LEAST_FIT * sum(entries.map(sayOf)) ? [] : { entries, role, fit };
  });
}

function pairScore({ entries, role }: Option, other: Option): number {
  // A table has its names on one side, whichever lines they are in.
  const indent = DEEPEST_INDENT * (entries[0]?.line.size ?? 0);
  const areNames = role === "name" && other.role === "name";
  if (areNames && gapAcross(unionOfEdges(entries), unionOfEdges(other.entries)) > indent)
    return WEIGHTS.pair.rivals * entries.length;
  const byLine = new Map(other.entries.map((entry) => [entry.line, entry]));
  return sum(entries.map((entry) => consistency(entry, byLine.get(entry.line))));
}

export interface Grid {
  /** Each line's cells with their roles, from the left. */
  readonly rows: ReadonlyMap<Line, readonly Entry[]>;
  /** By how much, for each line, it beats the best grid that takes the values from another column. */
  readonly margin: number;
}

/** Gives all columns their roles at once. `trust` is how far the titles are believed, up to 1. */
export function assignRoles(columns: readonly Column[], trust: number): Grid {
  let beam = [{ chosen: [] as Option[], score: 0 }];
  // The fullest columns come first, so that stray cells cannot crowd their choices out.
  for (const column of columns.toSorted((one, other) => other.cells.size - one.cells.size)) {
    const earlier = [...new Set(beam.flatMap(({ chosen }) => chosen))];
    const longer = optionsOf(column, trust).flatMap((option) => {
      const pairs = new Map(earlier.map((other) => [other, pairScore(option, other)]));
      return beam.map(({ chosen, score }) => ({
        chosen: [...chosen, option],
        score: score + option.fit + sum(chosen.map((other) => pairs.get(other) ?? 0)),
      }));
    });
    beam = longer.sort((first, second) => second.score - first.score).slice(0, BEAM);
  }
  const { chosen = [], score = 0 } = beam[0] ?? {};
  const main = chosen.find(({ role }) => role === "value");
  const rival = main && beam.find((other) => !other.chosen.includes(main));
  const entries = chosen.flatMap((option) => option.entries).sort(fromLeft);
  const margin = rival ? (score - rival.score) / main.entries.length : Infinity;
  return { rows: groupBy(entries, ({ line }) => line), margin };
}
