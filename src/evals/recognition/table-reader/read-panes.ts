import { sum } from "../../../stats/summary.ts";
import { readCards } from "./cards.ts";
import { isNumber, shareWords } from "./field.ts";
import { judge } from "./judge.ts";
import { type Line, readLines } from "./line.ts";
import { findGutter } from "./panes.ts";
import { readRegion } from "./read-region.ts";
import { findRegions, type Heading, NO_HEADING } from "./regions.ts";
import type { Result, Setting } from "./result.ts";
import { readTransposed } from "./transposed.ts";

/** Of the reading that a region looks like: running lines if values follow their names closely, or else a table. */
const ADVANTAGE = 1.15;
const MOST_PANES = 4;

/** A part of a page that is read from top to bottom. */
export interface Pane {
  readonly lines: readonly Line[];
  readonly results: readonly Result[];
  /** What the next page goes on under. */
  readonly heading: Heading;
}

const isResult = ({ evidence }: Result): boolean => evidence > 0;
const scoreOf = (results: readonly Result[]): number =>
  sum(results.filter(isResult).map(({ evidence }) => evidence));

/** Tables, running lines, cards and transposed tables compete. Each takes what no better one has taken. */
function readPane(lines: readonly Line[], carried: Heading, setting: Setting): Pane {
  const regions = findRegions(lines, carried);
  const grids = regions.map((region) => {
    const [table = [], running = []] = readRegion(region, setting).map(judge);
    const isRunning = running.filter(({ value }) => value.lead).length > running.length / 2;
    const [likelier, other] = isRunning ? [running, table] : [table, running];
    const best = scoreOf(other) > ADVANTAGE * scoreOf(likelier) ? other : likelier;
    // A line that the better reading makes nothing of may be the other's, if its value follows its name.
    const taken = new Set(best.filter(isResult).map(({ line }) => line));
    const isLeft = ({ line, value, range }: Result): boolean =>
      !taken.has(line) && !!value.lead && !!range && isNumber(value);
    return [...best, ...(best === table ? running : table).filter(isLeft)];
  });
  const others = [readCards(lines, setting), ...readTransposed(lines, setting)];
  const readings = [...grids, ...others.map(judge)];
  const results: Result[] = [];
  const isFree = ({ name, value }: Result): boolean =>
    !results.some((other) => shareWords(name, other.name) || value.head === other.value.head);
  for (const reading of readings.sort((first, second) => scoreOf(second) - scoreOf(first)))
    results.push(...reading.filter(isResult).filter(isFree));
  results.sort((first, second) => lines.indexOf(first.line) - lines.indexOf(second.line));
  return { lines, results, heading: regions.at(-1)?.heading ?? NO_HEADING };
}

/** Reads lines whole, and as tables side by side where they may be that. The better reading stands. */
export function readPanes(lines: Line[], carried: Heading, setting: Setting, depth = 1): Pane[] {
  const whole = [readPane(lines, carried, setting)];
  const gutter = depth < MOST_PANES && findGutter(lines);
  if (!gutter) return whole;
  const { left, from, to } = gutter;
  const fields = lines.slice(from, to).flatMap((line) => line.fields);
  const words = [...new Set(fields.flatMap((field) => field.words))];
  const side = (isLeft: boolean): Line[] => {
    const own = words.filter(({ upright }) => upright.left < left === isLeft);
    return readLines(own, setting.rules);
  };
  const read = (part: Line[], heading = NO_HEADING) => readPanes(part, heading, setting, depth + 1);
  const first = read([...lines.slice(0, from), ...side(true)], carried);
  const split = [...first, ...read(side(false)), ...read(lines.slice(to))];
  const total = (panes: Pane[]): number => scoreOf(panes.flatMap(({ results }) => results));
  return total(split) > total(whole) ? split : whole;
}
