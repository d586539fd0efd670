import { memoise } from "./memoise.ts";
import { readDate } from "./read-date.ts";

/** A printed date as the two days that it may mean, which are mostly one. NaN if it is unreadable. */
export interface Day {
  readonly text: string;
  readonly dayFirst: number;
  readonly monthFirst: number;
}

const readDay = memoise((printed): Day => {
  const text = printed.trim();
  const parted = text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const settled = readDate(parted).date;
  const timeOf = (order: "dmy" | "mdy"): number =>
    Date.parse(settled ?? readDate(parted, order).date ?? "");
  return { text, dayFirst: timeOf("dmy"), monthFirst: timeOf("mdy") };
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

/** Both can be read, and no reading makes them one day. */
export function areOtherDays(first: Day, second: Day): boolean {
  return isReadable(first) && isReadable(second) && !mayBeSameDay(first, second);
}
