import type { Edges } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { gapAcross } from "../../../documents/geometry.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { memoise } from "../../../lab/memoise.ts";
import { type Field, isFigure, isText, joinFields, ofKind } from "./field.ts";
import type { Line } from "./line.ts";
import { isKnownAnalyte, signsOf } from "./name-signs.ts";
import { sexIn } from "./tiers.ts";
import { COLUMN_TITLES, type TitleRole } from "./vocabulary.ts";

const LONGEST_TITLE = 40;
const TITLE_ROLES = Object.keys(COLUMN_TITLES) as TitleRole[];

export interface Title extends Edges {
  readonly role: TitleRole;
  readonly text: string;
  /** As printed above a column of results. */
  readonly date?: string | undefined;
  /** Of every result under it, as in "Result (mg/dL)". */
  readonly unit?: Field | undefined;
}

const roleOf = memoise((text): TitleRole | undefined => {
  const folded = text.length > LONGEST_TITLE ? "" : foldText(text).replace(/^\d+ /, "");
  return TITLE_ROLES.find((role) => COLUMN_TITLES[role].test(folded));
});

/** Titles may stand so close that they read as one phrase: "Result Unit". A time goes with its date. */
function splitTitles({ fields }: Line): Field[][] {
  return groupNeighbours(fields, (last, field) => {
    if (last.phrase !== field.phrase || [last, field].some(ofKind("date")))
      return last.kind === "date" && field.kind === "time";
    const [role, before] = [roleOf(field.text), roleOf(last.text)];
    const standsApart =
      role === "unit" || role === "flag" || (role === "range" && before === "unit");
    return !(standsApart && before && role !== before && /^\p{Lu}/u.test(field.text));
  });
}

function titlesOf(line: Line): Title[] {
  const sexes = line.cells.map(({ head }) => sexIn(foldText(head.text)));
  const isBySex =
    sexes.includes("male") && sexes.includes("female") && !line.fields.some(ofKind("colon"));
  return splitTitles(line).flatMap((words): Title | [] => {
    const isUnit = ({ kind, text }: Field): boolean =>
      kind === "unit" &&
      roleOf(text.replace(/^\W+/, "")) !== "unit" &&
      (/[/%([]/.test(text) || (words.length > 1 && text.length < 4));
    const unit = words.find(isUnit);
    const date = words[0]?.kind === "date" ? words[0].text : undefined;
    const whole = joinFields(words);
    const named = isBySex && sexIn(foldText(whole.text)) ? "range" : roleOf(whole.text);
    const role = named ?? ((date || (unit && words.length <= 2)) && "value");
    return role && words.length <= 6 ? { ...whole, role, date, unit } : [];
  });
}

/** The titles of a line, if it is a table's header. */
export function readHeader(line: Line): Title[] | undefined {
  const [first, ...rest] = line.cells;
  // OCR may make a figure of a date or a speck, which three titles outweigh.
  const hasFigure = rest.some((cell) => isFigure(cell) && !cell.runsOn);
  const isTitled = new Set(line.cells.flatMap(({ head }) => roleOf(head.text) ?? [])).size > 2;
  const isRow =
    isKnownAnalyte(first?.head.text ?? "") ||
    (hasFigure && (!isTitled || rest.some(ofKind("interval", "unit"))));
  if (isRow || line.fields.filter(ofKind("colon")).length > 1) return undefined;
  const found = titlesOf(line);
  const count = (role: TitleRole): number => found.filter((title) => title.role === role).length;
  // Beside a column of results, "Normal" is the range. Only without one does it hold results.
  const sorted =
    count("value") && count("sorted") < 2 ? (count("range") ? "flag" : "range") : "value";
  const titles = found.map(
    (title): Title => (title.role === "sorted" ? { ...title, role: sorted } : title),
  );
  // A differential may have no more above it than its two units.
  if (new Set(titles.flatMap(({ unit }) => unit?.text ?? [])).size > 1) return titles;
  const worded = titles.filter(({ unit }) => line.cells.every(({ head }) => head !== unit));
  const namesResults = worded.some(({ role, date }) => role === "value" && !date);
  const telling = namesResults ? ["name", "unit", "range", "earlier"] : ["range", "unit"];
  const roles = [...new Set(worded.map(({ role }) => role))].filter((role) => role !== "date");
  // The names may stand under the title of their section: "Microscopy   Result".
  const isBare = line.fields.every(isText) && signsOf(line.cells[1]?.head.text).isResultLabel;
  const isTold = roles.length > 1 && roles.some((role) => telling.includes(role));
  return isBare || isTold ? titles : undefined;
}

/** Puts each title of a lower line together with the one above it, and adds those that have none. */
function stackTitles(
  upper: readonly Title[],
  lower: readonly Title[],
  join: (top: Title, bottom: Title) => Title,
): Title[] {
  const under = (top: Title): Title[] => lower.filter((title) => gapAcross(top, title) < 0);
  const joined = upper.map((top) => under(top).slice(0, 1).reduce(join, top));
  const covered = upper.flatMap(under);
  return [...joined, ...lower.filter((title) => !covered.includes(title))];
}

/** Adds what a line just above or below a header says: the rest of a long title, or its unit. */
export function widenHeader(titles: Title[], line: Line): Title[] {
  if (!line.cells.every(ofKind("text", "flag", "unit"))) return titles;
  const added = titlesOf(line).filter(({ role }) => role !== "name" && role !== "sorted");
  return stackTitles(titles, added, (title, { role, unit = title.unit }) => ({
    ...title,
    ...(role === "earlier" && { role }),
    unit,
  }));
}

/** A date, a year, or a day and month. "16.15.59" is a time. */
function dateOf([first, second]: readonly Field[]): string | undefined {
  const { text = "", kind } = first ?? {};
  const isDayAndMonth =
    /^[0-3]\d\.[01]\d\.?$/.test(text) && (second?.kind === "time" || text.endsWith("."));
  const isDate = kind === "date" && !/^\d\d\.(1[3-9]|[2-5]\d)\.\d\d$/.test(text);
  return isDate || isDayAndMonth || /^20[0-4]\d$/.test(text) ? text : undefined;
}

/** The dates of a line that has several side by side, as a cumulative report has above its results. */
export function readDateLine(line: Line, fewest: number): Title[] {
  const titles = splitTitles(line).map(
    (words): Title => ({ ...joinFields(words), role: "value", date: dateOf(words) }),
  );
  return titles.filter(
    ({ date }, at) => date && (fewest < 2 || titles[at - 1]?.date || titles[at + 1]?.date),
  );
}

/** Puts together dates that are printed over two lines, the year in one of them. */
export function mergeDates(upper: readonly Title[], lower: readonly Title[]): Title[] {
  const isPart = ({ date = "" }: Title): boolean => /^\d{4}$|^\d\d\.\d\d\.?$/.test(date);
  return stackTitles(upper, lower, (top, bottom) => {
    if (!isPart(top) || !isPart(bottom)) return isPart(top) ? bottom : top;
    const parts = top.date?.length === 4 ? [bottom.date, top.date] : [top.date, bottom.date];
    return { ...bottom, date: parts.join(".").replace("..", ".") };
  });
}
