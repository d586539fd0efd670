import { readValue } from "../../../lab/read-value.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { sameRange, sameUnit } from "../../../lab/same-meaning.ts";
import { findFigures, isInterval, saysValue } from "./figures.ts";
import { likenessOf } from "./find-names.ts";
import { type Cell, drop, type Mark, markOf, overlaps, runsOf, squeeze } from "./printed-page.ts";
import type { AreaCell } from "./row-area.ts";

const MOST_WORDS = 8;
const LEAST_LIKENESS = 0.6;
/** In lines from the name. A range may stand further off, in a list of tiers. */
const FURTHEST_VALUE = 2.6;

/** What stands in a row's area, whichever row asks. */
export interface AreaMarks {
  readonly figures: readonly Mark[];
  /** Cells such as "negative". */
  readonly findings: readonly Mark[];
  readonly runs: readonly Mark[];
  /** How many lines from the name. Infinite for a cell outside the area. */
  offsetOf(cell: Cell): number;
}

export interface Match {
  readonly mark: Mark;
  /** 1 where the print says the same, and less for what OCR or a pipeline may have misread. */
  readonly likeness: number;
}

/** A place where a row's value may stand, with the row's other fields around it. */
export interface Reading {
  readonly value?: Match | undefined;
  readonly unit?: Match | undefined;
  readonly range?: Match | undefined;
  readonly flag?: Match | undefined;
}

function isFinding(text: string): boolean {
  return /^\p{L}{3}/u.test(text) && readValue(text).kind === "qualitative";
}

export function readMarks(area: readonly AreaCell[]): AreaMarks {
  const offsets = new Map(area.map(({ cell, offset }) => [cell, offset]));
  return {
    figures: area.flatMap(({ cell }) => findFigures(cell)),
    findings: area.flatMap(({ cell }) =>
      isFinding(cell.text) ? markOf(cell, 0, cell.text.length) : [],
    ),
    runs: area.flatMap(({ cell }) => [...runsOf(cell, MOST_WORDS), ...unglued(cell)]),
    offsetOf: (cell) => offsets.get(cell) ?? Number.POSITIVE_INFINITY,
  };
}

/** The `g/dL` of `12.0-15.5g/dL` and the `negative` of `negative¹⁾`, with what each is glued to. */
function unglued(cell: Cell): Mark[] {
  const joints = cell.text.matchAll(/(?<=[\d)]|-ig)(?!-?ig)[\p{L}%/][^ ]*|[\d¹²³][)⁾]$/gu);
  return [...joints]
    .flatMap(({ 0: part, index }) => [
      markOf(cell, 0, index),
      markOf(cell, index, index + part.length),
    ])
    .filter(({ text }) => text !== "");
}

type Sameness = (printed: string, wanted: string) => boolean;

function matchesOf(
  wanted: string | null | undefined,
  marks: readonly Mark[],
  isSame: Sameness,
): Match[] {
  if (!wanted?.trim()) return [];
  const key = squeeze(wanted);
  return marks
    .map((mark) => ({
      mark,
      likeness: isSame(mark.text, wanted) ? 1 : Math.min(0.99, likenessOf(squeeze(mark.text), key)),
    }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS);
}

const isSameText: Sameness = (printed, wanted) => squeeze(printed) === squeeze(wanted);

/** The best match that is no part of what is taken, and of equals the nearest to the value's line. */
function bestOf(
  matches: readonly Match[],
  value: Mark | undefined,
  taken: readonly (Mark | undefined)[],
): Match | undefined {
  const merit = ({ mark, likeness }: Match): number =>
    likeness - (value ? Math.round(Math.abs(drop(value.upright, mark.upright))) / 1000 : 0);
  return matches
    .filter(({ mark }) => !taken.some((other) => other && overlaps(mark, other)))
    .reduce<Match | undefined>(
      (best, match) => (best && merit(best) >= merit(match) ? best : match),
      undefined,
    );
}

/** Every figure and finding in the area, and any other words that are like the row's value. */
function valuesOf(row: ResultRow, { figures, findings, runs, offsetOf }: AreaMarks): Match[] {
  const wanted = row.value?.trim() ?? "";
  const hasWords = /\p{L}|^\W+$|\d\+/u.test(wanted);
  const likenessTo = ({ text }: Mark): number =>
    saysValue(text, wanted) ? 1 : Math.min(0.99, likenessOf(squeeze(text), squeeze(wanted)));
  const worded = hasWords ? runs.filter((run) => likenessTo(run) >= LEAST_LIKENESS) : [];
  const matches = [...figures, ...findings, ...worded]
    .filter((mark) => offsetOf(mark.cell) < FURTHEST_VALUE)
    .map((mark) => ({ mark, likeness: likenessTo(mark) }))
    .filter(({ mark, likeness }) => likeness === 1 || !isInterval(mark));
  // "detected" is not printed where "not detected" is.
  const isCut = ({ mark }: Match): boolean =>
    hasWords &&
    runs.some(
      (run) =>
        overlaps(run, mark) && run.start < mark.start && run.end >= mark.end && isFinding(run.text),
    );
  return matches.filter((match) => !isCut(match));
}

/** One reading for each mark that may be the row's value, and a last one with none. */
export function readArea(row: ResultRow, marks: AreaMarks): Reading[] {
  const { figures, runs } = marks;
  const ranges = matchesOf(
    row.range,
    [...figures, ...runs],
    (printed, wanted) =>
      isSameText(printed, wanted) || (/\d/.test(printed) && sameRange(printed, wanted)),
  );
  const units = matchesOf(
    row.unit,
    runs,
    (printed, wanted) => isSameText(printed, wanted) || sameUnit(printed, wanted),
  );
  const flags = matchesOf(row.flag, runs, isSameText);

  function readingAt(value: Match | undefined): Reading {
    const range = bestOf(ranges, value?.mark, [value?.mark]);
    const unit = bestOf(units, value?.mark, [value?.mark]);
    const beside = flags.filter(({ mark }) => mark.cell === value?.mark.cell);
    const flag = bestOf(beside, value?.mark, []) ?? bestOf(flags, value?.mark, [range?.mark]);
    return { value, unit, range, flag };
  }

  // A lone "negative" or "<5" that the row gives as its range cannot be its value too.
  const printedRanges = ranges.filter(({ likeness }) => likeness === 1);
  const isTheRange = ({ mark }: Match): boolean =>
    printedRanges.length > 0 && printedRanges.every((range) => overlaps(range.mark, mark));
  return [...valuesOf(row, marks).filter((value) => !isTheRange(value)), undefined].map(readingAt);
}
