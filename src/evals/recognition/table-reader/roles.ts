import type { Edges } from "../../../core/box.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import { sum } from "../../../stats/summary.ts";
import type { Cell } from "./cells.ts";
import type { Column } from "./columns.ts";
import { type Field, foldedText, gapAcross } from "./field.ts";
import { amountOf, standingOf } from "./figures.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { RESTATEMENT, type TitleRole } from "./vocabulary.ts";
import { type Role, WEIGHTS, weigh } from "./weights.ts";

const ROLES = Object.keys(WEIGHTS.kinds) as Role[];
/** How many ways of giving roles to the columns so far are kept for the next. */
const BEAM = 100;
/** A role that suits a column's cells worse than this, on average, is not tried. */
const LEAST_FIT = -1.3;

/** A cell with what its column says of it. */
export interface Entry extends Cell {
  readonly cell: Cell;
  readonly line: Line;
  readonly column: Column;
  readonly role: Role;
  readonly title: TitleRole | undefined;
  readonly date: string | undefined;
}

/** A column in one role. */
interface Option {
  readonly entries: ReadonlyMap<Line, Entry>;
  readonly role: Role;
  readonly edges: Edges;
  /** How well its own cells and its title suit the role. */
  readonly fit: number;
  /** Its score beside each option of an earlier column, once that is worked out. */
  readonly pairs: Map<Option, number>;
}

const hasFigure = ({ cells }: Line): boolean => cells.some(({ kind }) => kind !== "text");

function fitOf({ role, kind, head, title, unit, isInline }: Entry, trust: number): number {
  if (role === "other") return 0;
  const titled = role === "low" || role === "high" ? "range" : role;
  const name = role === "name" ? signsOf(head.text) : undefined;
  const isValue = role === "value";
  const isMark = isValue && kind === "flag" && !/\+|^A$/.test(head.text);
  const kindFit = isMark ? undefined : WEIGHTS.kinds[role][kind];
  return (
    (kindFit ?? WEIGHTS.cell.misfit) +
    weigh(WEIGHTS.cell, {
      underItsTitle: title === titled && (isValue && kind === "text" ? trust / 2 : trust),
      underAnotherTitle: title && title !== titled && trust,
      valueUnderAside: isValue && (title === "earlier" || title === "other") && trust,
      valueInsideName: isValue && isInline && !unit && !title,
      valueWithUnit: isValue && kind === "number" && unit?.kind === "unit",
      knownName: name?.isKnown && (name.isCode ? 0.2 : 1),
      codeAsName: name?.isCode,
      remarkAsName: name && (name.isProse || name.isMethod),
    })
  );
}

/** The unit that a value has to itself: beside it, in its column's title, or in the next cell. */
export function ownUnit({ cell, line: { cells, size }, column }: Entry): Field | undefined {
  const next = cells.slice(cells.indexOf(cell) + 1).find(({ kind }) => kind !== "flag");
  const isUnknown =
    next &&
    /^\p{Ll}\S{1,7}$/u.test(next.head.text) &&
    next.kind === "text" &&
    gapAcross(cell, next) < 2 * size;
  return (
    cell.unit ?? column.title?.unit ?? (next?.kind === "unit" || isUnknown ? next.head : undefined)
  );
}

/** Two values on a line are both results if they are of different days, or of one test in different units. */
function areBothResults(first: Entry, second: Entry): boolean {
  if (first.date && second.date) return first.column.title !== second.column.title;
  const [unit, other] = [ownUnit(first), ownUnit(second)];
  const isParted = first.line.cells.some(
    ({ kind, left, head }) =>
      kind === "text" &&
      left > first.left &&
      left < second.left &&
      !RESTATEMENT.test(foldedText([head])),
  );
  const areAlike = second.kind === "number" || second.kind === first.kind;
  return (
    areAlike &&
    !isParted &&
    unit?.kind === "unit" &&
    other?.kind === "unit" &&
    unit.text !== other.text
  );
}

/** How well two cells of a line, the first to the left, go together in their roles. */
function consistency(first: Entry, second: Entry): number {
  const { pair } = WEIGHTS;
  const [name, value, range, low, high] = ["name", "value", "range", "low", "high"].map((role) =>
    [first, second].find((entry) => entry.role === role),
  );
  const isFlagged = first.line.cells.some(({ kind, flag }) => flag ?? kind === "flag");
  if (first.role === second.role)
    return (name && hasFigure(first.line)) ||
      low ||
      high ||
      (value && !areBothResults(first, second))
      ? pair.rivals
      : 0;
  if (second.role === "other") return 0;
  if (first.role === "other")
    return first.kind === second.kind && !first.title && (value || name) ? pair.passedOver : 0;
  if (value && name) return value === second ? pair.nameThenValue : pair.valueThenName;

  if (value && range) {
    const standing =
      range.kind === "number" ? undefined : standingOf(value.head.text, range.head.text);
    const fits = standing === "within" || (standing === "beyond" && isFlagged);
    return weigh(pair, {
      valueFitsRange: fits,
      valueBesideRange: !fits && range.kind !== "text" && standing !== "far",
      valueFarFromRange: standing === "far" && !isFlagged,
      rangeBeforeValue: range === first,
    });
  }
  if (!low && !high) return 0;
  if (range) return range.kind === "interval" ? pair.rivals : 0;
  const rise = amountOf((high ?? value)?.head.text) - amountOf((low ?? value)?.head.text);
  if (Number.isNaN(rise)) return 0;
  if (low && high) return rise > 0 && low === first ? pair.limitsRise : pair.limitsFall;
  return rise >= 0 ? pair.valueFitsLimit : isFlagged ? 0 : -pair.valueFitsLimit;
}

function pairScore(left: Option, right: Option): number {
  // A table has its names on one side, whichever lines they are in.
  if (left.role === "name" && right.role === "name" && gapAcross(left.edges, right.edges) > 0)
    return WEIGHTS.pair.rivals * right.entries.size;
  const score =
    right.pairs.get(left) ??
    sum(
      Array.from(right.entries, ([line, entry]) => {
        const beside = left.entries.get(line);
        if (!beside) return 0;
        return beside.left < entry.left ? consistency(beside, entry) : consistency(entry, beside);
      }),
    );
  right.pairs.set(left, score);
  return score;
}

function optionsOf(column: Column, trust: number): Option[] {
  const { role: title, date } = column.title ?? {};
  // A line of words alone is a heading, a comment or the rest of a name, and says little.
  const sayOf = ({ line }: Entry): number => (hasFigure(line) ? 1 : 0.2);
  return ROLES.flatMap((role) => {
    const all = Array.from(column.cells, ([line, cell]) => ({
      ...cell,
      cell,
      line,
      column,
      role,
      title,
      date,
    }));
    const fit = sum(all.map((entry) => sayOf(entry) * fitOf(entry, trust)));
    if (fit < LEAST_FIT * sum(all.map(sayOf))) return [];
    return {
      entries: new Map(all.map((entry) => [entry.line, entry])),
      role,
      edges: unionOfEdges(all),
      fit,
      pairs: new Map(),
    };
  });
}

export interface Grid {
  /** From the left. */
  entriesOf(line: Line): Entry[];
  /** By how much, for each line, it beats the best grid that takes the values from another column. */
  readonly margin: number;
}

/** Gives all columns their roles at once. `trust` is how far the titles are believed, up to 1. */
export function assignRoles(columns: readonly Column[], trust: number): Grid {
  let beam = [{ chosen: [] as Option[], score: 0 }];
  // The fullest columns come first, so that stray cells cannot crowd their choices out.
  const ordered = columns.toSorted((one, other) => other.cells.size - one.cells.size);
  for (const options of ordered.map((column) => optionsOf(column, trust))) {
    beam = beam
      .flatMap(({ chosen, score }) =>
        options.map((option) => ({
          chosen: [...chosen, option],
          score: chosen.reduce(
            (total, left) => total + pairScore(left, option),
            score + option.fit,
          ),
        })),
      )
      .sort((first, second) => second.score - first.score)
      .slice(0, BEAM);
  }
  const { chosen = [], score = 0 } = beam[0] ?? {};
  const [main] = chosen
    .filter(({ role }) => role === "value")
    .sort((one, other) => other.entries.size - one.entries.size);
  const rival = main && beam.find((other) => !other.chosen.includes(main));
  return {
    entriesOf: (line) =>
      chosen
        .flatMap(({ entries }) => entries.get(line) ?? [])
        .sort((one, other) => one.left - other.left),
    margin: rival ? (score - rival.score) / main.entries.size : Infinity,
  };
}
