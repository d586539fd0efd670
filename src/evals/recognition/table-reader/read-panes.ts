import type { PageWord } from "../../../documents/page-word.ts";
import { sum } from "../../../stats/summary.ts";
import { readCards } from "./cards.ts";
import { columnsByOrder, columnsByPlace, withTitles } from "./columns.ts";
import { judge } from "./judge.ts";
import { type Line, readLines } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { findGutter } from "./panes.ts";
import { readGrid } from "./read-grid.ts";
import {
  findRegions,
  type Heading,
  isMeasured,
  leftOf,
  NO_HEADING,
  type Region,
} from "./regions.ts";
import type { Candidate, Result, Setting } from "./result.ts";
import { assignRoles } from "./roles.ts";
import { readTransposed } from "./transposed.ts";

/** How far a header is believed for lines that do not stand straight under it. */
const BORROWED_TRUST = 0.5;
/** Of the reading that a region looks like: running lines if single spaces part names from values, or else a table. */
const ADVANTAGE = 1.15;
/** The evidence that a result needs to stand although its reading has lost. */
const EVIDENT = 2;
const MOST_PANES = 4;

/** A part of a page that is read from top to bottom. */
export interface Pane {
  readonly lines: readonly Line[];
  readonly results: readonly Result[];
  /** What the next page goes on under. */
  readonly heading: Heading;
}

const scoreOf = (results: readonly Result[]): number =>
  sum(results.map(({ evidence }) => Math.max(0, evidence)));

/** A region as a table, and as running lines. */
export function readRegion(region: Region, setting: Setting): [Candidate[], Candidate[]] {
  // The facts of a letterhead stand in columns of their own, which would blur the table's.
  const lines = region.lines.filter(
    (line) => isMeasured(line) || !signsOf(line.cells[0]?.head.text).isPaperwork,
  );
  const placed = withTitles(columnsByPlace(lines, setting.rules), region, setting.rules);
  const table = assignRoles(placed, region.place === "under" ? 1 : BORROWED_TRUST);
  const running = assignRoles(columnsByOrder(lines), 0);
  return [readGrid(region, table, setting), readGrid({ ...region, dates: [] }, running, setting)];
}

/** The best reading takes its lines. The others keep only evident results on lines that are left. */
function readPane(lines: readonly Line[], carried: Heading, setting: Setting): Pane {
  const regions = findRegions(lines, carried);
  const weighed = (candidates: readonly Candidate[], advantage = 1) => {
    const results = judge(candidates).filter(({ evidence }) => evidence > 0);
    return { results, score: advantage * scoreOf(results) };
  };
  const readings = [
    ...regions.flatMap((region) => {
      const [table, running] = readRegion(region, setting);
      const isRunning = running.filter(({ value }) => value.lead).length > running.length / 2;
      const [asTable, asRunning] = [
        weighed(table, isRunning ? 1 : ADVANTAGE),
        weighed(running, isRunning ? ADVANTAGE : 1),
      ];
      const [best, other] =
        asRunning.score > asTable.score ? [asRunning, asTable] : [asTable, asRunning];
      const isOpen = (result: Result): boolean =>
        result.evidence > EVIDENT &&
        result.value.kind === "number" &&
        (best !== asTable || region.dates.length < 2);
      return [best, { results: other.results.filter(isOpen), score: 0 }];
    }),
    ...[readCards(lines, setting), ...readTransposed(lines, setting)].map((found) =>
      weighed(found),
    ),
  ];
  const results: Result[] = [];
  for (const reading of readings.sort((first, second) => second.score - first.score)) {
    const claims = ({ name, value }: Result): readonly PageWord[] => [
      ...(name?.words ?? []),
      ...(value.head.words ?? []),
    ];
    const taken = new Set(results.flatMap(claims));
    const isFree = (result: Result): boolean =>
      reading.score > 0 || results.every(({ line }) => line !== result.line);
    results.push(
      ...reading.results.filter(
        (result) => isFree(result) && !claims(result).some((word) => taken.has(word)),
      ),
    );
  }
  results.sort((first, second) => lines.indexOf(first.line) - lines.indexOf(second.line));
  const { titles, dates } = regions.at(-1) ?? NO_HEADING;
  return { lines, results, heading: { titles, dates, left: leftOf(lines) } };
}

/** Reads lines whole, and as tables side by side where they may be that. The better reading stands. */
export function readPanes(
  lines: readonly Line[],
  carried: Heading,
  setting: Setting,
  most = MOST_PANES,
): Pane[] {
  const whole = [readPane(lines, carried, setting)];
  const gutter = most > 1 && findGutter(lines);
  if (!gutter) return whole;
  const { left, from, to } = gutter;
  const words = new Set(
    lines.slice(from, to).flatMap(({ fields }) => fields.flatMap((field) => field.words)),
  );
  const side = (isLeft: boolean): Line[] =>
    readLines(
      [...words].filter(({ upright }: PageWord) => upright.left < left === isLeft),
      setting.rules,
    );
  const parts = [[...lines.slice(0, from), ...side(true)], side(false), lines.slice(to)];
  const split = parts.flatMap((part, index) =>
    readPanes(part, index === 0 ? carried : NO_HEADING, setting, most - 1),
  );
  const total = (panes: readonly Pane[]): number =>
    scoreOf(panes.flatMap(({ results }) => results));
  return total(split) > total(whole) ? split : whole;
}
