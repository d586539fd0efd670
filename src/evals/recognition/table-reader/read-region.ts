import { gapAcross, misalignment } from "../../../documents/geometry.ts";
import { isCaptioned, isShort } from "./cells.ts";
import { columnsByOrder, columnsByPlace, titleOf } from "./columns.ts";
import { type Entry, ownUnit } from "./entries.ts";
import { type Field, isNumber, isPlain, isRange, isText, joinFields, shareWords } from "./field.ts";
import { type Line, leadingOf } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { completeNames } from "./names.ts";
import { partsAt } from "./record-parts.ts";
import { groupIntoRecords, lostRows } from "./records.ts";
import { isMeasured, type Region } from "./regions.ts";
import type { Result, Setting } from "./result.ts";
import { assignRoles, type Grid } from "./roles.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** In font sizes. */
const [RESTATEMENT_REACH, WIDEST_SPACE] = [3.2, 1.3];
/** The last line of "CA 19-9)" has no letter, and "2662T" is a code. */
const NAME = /^(?!\d{4,}\S?$).*(\p{L}|\d\))/u;

/** A header is believed less for lines that do not stand straight under it. */
const trustIn = ({ place }: Region): number => (place === "under" ? 1 : 0.5);

function valuesOf(entries: readonly Entry[]): Entry[] {
  const hasName = entries.some(({ role }) => role === "name");
  const values = entries.filter((entry, at) => {
    const { role, kind, head, title, isInline } = entry;
    // A dated figure after the result, or on a line of its own, is an earlier one.
    const isDated = entries[at - 1]?.kind === "date" && !title;
    if (role !== "value" || (isDated && (!hasName || entries.slice(0, at).some(isPlain))))
      return false;
    if (kind === "flag") return /^\(?\+|^\p{Lu}$/u.test(head.text);
    if (kind === "text")
      return hasName && isShort(entry) && !isInline && /[\p{L}\d]/u.test(head.text);
    return (isPlain(entry) || kind === "interval") && !isCaptioned(entry);
  });
  const isCumulative = values.some(({ title }) => title?.date);
  const several = values.filter(({ kind, title, unit }) => {
    const isFlagged = (other: Entry) =>
      isNumber(other) || (isPlain(other) && other.title === title);
    const isMark = kind === "flag" && values.some(isFlagged);
    return kind === "number" || (isCumulative && title && !isMark) || (kind === "bound" && unit);
  });
  return several.length > 0 ? several : values.slice(0, 1);
}

/** A name's cell, with a figure after it that no column wants: "Thrombin time 2". */
function nameIn(entries: readonly Entry[]): Field | undefined {
  const worded = entries.filter(
    ({ head, label }) => head.kind !== "date" && !label && NAME.test(head.text),
  );
  const titled = worded.find(({ title }) => title?.role === "name");
  const name = worded.find(({ role }) => role === "name") ?? titled;
  const next = name && entries[entries.indexOf(name) + 1];
  if (!name || !next) return name?.head;
  // OCR and justified print may set the words of one name well apart.
  const isRest =
    isText(next) &&
    /^[(\p{Ll}]/u.test(next.head.text) &&
    next.role === "other" &&
    (next.title ?? name.title) === name.title;
  if (isRest && gapAcross(name, next) < WIDEST_SPACE * name.line.size)
    return joinFields([name.head, next.head]);
  if (!next.isInline) return name.head;
  // With a range in it, a line that has no value is a comment.
  if (!isNumber(next) && entries.every(({ role }) => role !== "value")) return undefined;
  const isSpare = next.role === "other" || (isNumber(next) && next.role !== "value");
  const unwanted = isSpare ? [next.head, next.unit ?? []].flat() : [];
  return joinFields([name.head, ...unwanted]);
}

/** Whether a value gives the result just above it again, in another unit. */
function isRestatement(value: Entry, { line, value: above, unit }: Result): boolean {
  const { cells, size } = value.line;
  const isNamed = cells.some(({ head, left }) => left < value.left && signsOf(head.text).isKnown);
  if (isNamed || leadingOf(line, value.line) > RESTATEMENT_REACH) return false;
  return misalignment(above, value) < 2 * size && (ownUnit(value) ?? unit)?.text !== unit?.text;
}

/** One candidate for each value of a grid. */
function readGrid(region: Region, grid: Grid, setting: Setting): Result[] {
  const { heading, place, lines } = region;
  const rowOf = (line: Line): readonly Entry[] => grid.rows.get(line) ?? [];
  const dates = heading.dates.length > 1 ? heading.dates.map(({ date }) => date) : undefined;
  const beforeHeader = place === "before" && lines.filter(isMeasured).length < 2;
  const names = new Map(lines.map((line) => [line, nameIn(rowOf(line))]));
  // A test whose value is lost, or was never printed, keeps its range from its neighbours.
  const isBlank = (line: Line): boolean =>
    signsOf(names.get(line)?.text).isKnown &&
    !/^\p{Ll}{3}/u.test(names.get(line)?.text ?? "") &&
    rowOf(line).some(({ role, label }) => role === "range" && !label);
  const hasValue = (line?: Line): boolean => !!line && valuesOf(rowOf(line)).length > 0;
  // A lone range under a result is that result's, in whichever column it stands.
  const isLoneRange = ({ cells }: Line): boolean => cells.length === 1 && isRange(cells[0]);
  const results = lines.filter((line) => hasValue(line) && !isLoneRange(line));
  const lost = lostRows(lines, results);
  const isValued = (line: Line, at: number): boolean => {
    if (lost.includes(line)) return true;
    return isLoneRange(line) && hasValue(lines[at - 1]) ? false : hasValue(line) || isBlank(line);
  };
  const records = groupIntoRecords(lines, lines.filter(isValued), setting.rules);
  const wholeNames = completeNames(records, names, setting.isOcr);
  const candidates: Result[] = [];
  for (const [at, { line, lines: around }] of records.entries()) {
    const [values, last] = [valuesOf(rowOf(line)), candidates.findLast(({ unit }) => unit)];
    const restates = values.some((value) => last && isRestatement(value, last));
    const name = wholeNames[at] ?? (restates ? last?.name : undefined);
    const isOwn = (words?: Field): boolean =>
      !words || signsOf(words.text).isRemark || shareWords(words, name);
    const entries = around.filter((one) => one === line || isOwn(names.get(one))).flatMap(rowOf);
    for (const value of values) {
      const isNamed = restates || shareWords(value.lead, name);
      const evidence = weigh(WEIGHTS.result, {
        titled: value.title?.role === "value" && trustIn(region),
        beforeHeader: beforeHeader && value.kind !== "finding",
        afterOtherWords: value.lead && !isNamed && !signsOf(value.lead.text).isResultLabel,
        beforeName: name && value.left < name.left && !value.title,
      });
      const parts = { ...partsAt(value, values, entries, setting.sex), line, name, value };
      const day = rowOf(line).find(
        ({ kind, left, title }) => kind === "date" && (left < value.left || title?.role === "date"),
      );
      const date = value.title?.date ?? day?.head.text;
      candidates.push({ ...parts, date, dates, margin: grid.margin, evidence });
    }
  }
  return candidates;
}

/** Two readings of a region: as a table, and as running lines. */
export function readRegion(region: Region, setting: Setting): Result[][] {
  // A note on method or material stands in columns of its own, which would blur the table's.
  const isNote = ({ cells: [first, ...rest] }: Line): boolean =>
    rest.length < 2 && !first?.label && signsOf(first?.head.text).isPaperwork;
  const lines = region.lines.filter((line) => isMeasured(line) || !isNote(line));
  const table = columnsByPlace(lines, setting.rules);
  for (const column of table) column.title = titleOf(column, region.heading, setting.rules);
  return [table, columnsByOrder(lines)].map((columns) =>
    readGrid(region, assignRoles(columns, trustIn(region)), setting),
  );
}
