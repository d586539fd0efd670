import { memoise } from "./memoise.ts";
import { readDate } from "./read-date.ts";

/** A printed date as the two days that it may mean, which are mostly one. NaN if it is unreadable. */
export interface Day {
  readonly text: string;
  readonly dayFirst: number;
  readonly monthFirst: number;
  /** `24-03-01` as 1 March 2024, which is too rare to pair rows by. */
  readonly yearFirst: number;
  /** Known even of a date that cannot be read, if it has four digits. */
  readonly year: number;
}

const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;

const readDay = memoise((printed): Day => {
  const text = printed.trim();
  const parted = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/^(\d{4})[年년] ?(\d+)[月월] ?(\d+)[日일]/, "$1-$2-$3");
  const settled = readDate(parted).date;
  const timeOf = (order: "dmy" | "mdy"): number =>
    Date.parse(settled ?? readDate(parted, order).date ?? "");
  const dayFirst = timeOf("dmy");
  const isShort = /^\d\d[-./] ?\d\d[-./] ?\d\d\.?$/.test(text);
  const yearFirst = Date.parse((isShort && readDate(`20${text}`).date) || "");
  const year = new Date(dayFirst).getUTCFullYear() || Number(YEAR.exec(text)?.[0]);
  return { text, dayFirst, monthFirst: timeOf("mdy"), yearFirst, year };
});

export function dayOf(printed: string | null | undefined): Day {
  return readDay(printed ?? "");
}

export function isReadable({ dayFirst }: Day): boolean {
  return !Number.isNaN(dayFirst);
}

export function mayBeSameDay(first: Day, second: Day): boolean {
  return (
    first === second ||
    first.dayFirst === second.dayFirst ||
    first.dayFirst === second.monthFirst ||
    first.monthFirst === second.dayFirst
  );
}

/** No reading makes them one day. Where one cannot be read, only its year can show that. */
export function areOtherDays(first: Day, second: Day): boolean {
  if (!isReadable(first) || !isReadable(second)) return Math.abs(first.year - second.year) > 0;
  const isYearFirst = first.yearFirst === second.dayFirst || first.dayFirst === second.yearFirst;
  return !isYearFirst && !mayBeSameDay(first, second);
}
