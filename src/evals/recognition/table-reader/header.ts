import type { Edges } from "../../../core/box.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { areAligned, type Field, gapAcross, joinFields, phrasesOf } from "./field.ts";
import type { Line } from "./line.ts";
import { isKnownAnalyte } from "./name-signs.ts";
import { COLUMN_TITLES, type TitleRole } from "./vocabulary.ts";

const LONGEST_TITLE = 40;

export interface Title extends Edges {
  readonly role: TitleRole;
  /** As printed above a column of results. */
  readonly date?: string | undefined;
  /** Of every result under it, as in "Result (mg/dL)". */
  readonly unit?: Field | undefined;
}

function roleOf(title: string): TitleRole | undefined {
  if (title.length > LONGEST_TITLE) return undefined;
  const folded = foldText(title).replace(/^\d+ /, "");
  return COLUMN_TITLES.find(([, pattern]) => pattern.test(folded))?.[0];
}

/** Titles may stand so close that they read as one phrase: "Result Unit". */
function splitTitles(phrase: readonly Field[]): Field[][] {
  const titles: Field[][] = [];
  for (const field of phrase) {
    const last = titles.at(-1);
    const [role, lastRole] = [roleOf(field.text), last && roleOf(joinFields(last).text)];
    const standsApart =
      role === "unit" || role === "flag" || (role === "range" && lastRole === "unit");
    const startsTitle =
      field.kind === "date" ||
      (lastRole && role !== lastRole && standsApart && /^\p{Lu}/u.test(field.text));
    if (last && !startsTitle) last.push(field);
    else titles.push([field]);
  }
  return titles;
}

function titlesOf({ fields }: Line): Title[] {
  return phrasesOf(fields)
    .flatMap(splitTitles)
    .filter((title) => title.length <= 6)
    .flatMap((title): Title | [] => {
      const unit = title.find(
        ({ kind, text }) =>
          kind === "unit" && (/[/%([]/.test(text) || (title.length > 1 && text.length < 4)),
      );
      const date = title[0]?.kind === "date" ? title[0].text : undefined;
      const role = date
        ? "value"
        : (roleOf(joinFields(title).text) ?? (unit && title.length <= 2 ? "value" : undefined));
      return role ? { ...unionOfEdges(title), role, date, unit } : [];
    });
}

/** Beside a column of results, "Normal" is the range. Only without one does it hold results. */
function settleSorted(titles: readonly Title[]): Title[] {
  const has = (role: TitleRole): boolean => titles.some((title) => title.role === role);
  const isPair = titles.filter(({ role }) => role === "sorted").length > 1;
  const role = has("value") && !isPair ? (has("range") ? "flag" : "range") : "value";
  return titles.map((title) => (title.role === "sorted" ? { ...title, role } : title));
}

/** The titles of a line, if it is a table's header. */
export function readHeader(line: Line): Title[] | undefined {
  const hasResult = line.cells
    .slice(1)
    .some(({ kind, runsOn }) => !runsOn && ["number", "interval", "bound"].includes(kind));
  if (
    hasResult ||
    isKnownAnalyte(line.cells[0]?.head.text ?? "") ||
    line.fields.filter(({ kind }) => kind === "colon").length > 1
  )
    return undefined;
  const titles = settleSorted(titlesOf(line));
  // A differential may have no more above it than its two units.
  if (new Set(titles.flatMap(({ unit }) => unit?.text ?? [])).size > 1) return titles;
  const worded = titles.filter(
    ({ unit }) => !unit || line.cells.every(({ head }) => head !== unit),
  );
  const namesResults = worded.some(({ role, date }) => role === "value" && !date);
  const telling = namesResults ? ["name", "unit", "range", "earlier"] : ["range", "unit"];
  const isHeader =
    new Set(worded.map(({ role }) => role)).size > 1 &&
    worded.some(({ role }) => telling.includes(role));
  return isHeader ? titles : undefined;
}

/** Adds what a line just above or below a header says: the rest of a long title, or its unit. */
export function widenHeader(titles: readonly Title[], line: Line): Title[] {
  if (line.cells.some(({ kind }) => !["text", "flag", "unit"].includes(kind))) return [...titles];
  const added = titlesOf(line).filter(({ role }) => role !== "name" && role !== "sorted");
  const isNew = (title: Title): boolean => titles.every((other) => gapAcross(other, title) >= 0);
  const widened = titles.map((title) => {
    const part = added.find((other) => gapAcross(other, title) < 0);
    return {
      ...title,
      role: part?.role === "earlier" ? part.role : title.role,
      unit: title.unit ?? part?.unit,
    };
  });
  return [...widened, ...added.filter(isNew)];
}

/** A date, a year, or a day and month. */
function dateOf([first, second]: readonly Field[]): string | undefined {
  if (/^\d\d\.(1[3-9]|[2-5]\d)\.\d\d$/.test(first?.text ?? "")) return undefined;
  if (first?.kind === "date" || /^20[0-4]\d$/.test(first?.text ?? "")) return first?.text;
  const isDayAndMonth = /^[0-3]\d\.[01]\d\.?$/.test(first?.text ?? "");
  return isDayAndMonth && (second?.kind === "time" || first?.text.endsWith("."))
    ? first?.text
    : undefined;
}

/** The dates of a line that has several side by side, as a cumulative report has above its results. */
export function readDateLine({ fields }: Line, fewest: number): Title[] {
  // A time widens the date before it, since results are centred under both.
  const spans: Field[][] = [];
  for (const title of phrasesOf(fields).flatMap(splitTitles)) {
    const last = spans.at(-1);
    if (title[0]?.kind === "time" && last?.length === 1 && dateOf(last)) last.push(...title);
    else spans.push(title);
  }
  const dates = spans.map(dateOf);
  return spans.flatMap((span, index) => {
    const date = dates[index];
    if (!date || (fewest > 1 && !dates[index - 1] && !dates[index + 1])) return [];
    return { ...unionOfEdges(span), role: "value", date };
  });
}

/** Puts together dates that are printed over two lines, the year in one of them. */
export function mergeDates(upper: readonly Title[], lower: readonly Title[]): Title[] {
  const isYear = (date = ""): boolean => date.length === 4;
  const isWhole = (date = ""): boolean => !isYear(date) && !/^\d\d\.\d\d\.?$/.test(date);
  const merged = upper.map((title) => {
    const below = lower.find((other) => areAligned(title, other));
    if (!below || isWhole(title.date)) return title;
    if (isWhole(below.date)) return below;
    const parts = isYear(title.date) ? [below.date, title.date] : [title.date, below.date];
    return { ...below, date: parts.join(".") };
  });
  return [...merged, ...lower.filter((title) => !upper.some((other) => areAligned(title, other)))];
}
