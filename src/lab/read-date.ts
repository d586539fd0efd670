import { foldText } from "./fold-text.ts";
import { LANGUAGES } from "./language.ts";

export type DateOrder = "dmy" | "mdy";

export const LONGEST_DATE = 40;
const TIME = String.raw`(?: ?[гr])?\.?(?:[T, ]+\d{1,2}:\d\d.*)?$`;
const CLOCK = /\d{1,2}(:\d\d){1,2}/;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-./] ?(\d{1,2})[-./] ?(\d{1,2})${TIME}`);
const YEAR_LAST = new RegExp(String.raw`^(\d{1,2})([-./]) ?(\d{1,2})\2 ?(\d{4}|\d\d)${TIME}`);

let monthNames: [name: string, month: number][] | undefined;

/** Knows the six languages' names, cut short to three letters or more. */
function monthOf(word: string): number | undefined {
  monthNames ??= LANGUAGES.flatMap((language) => {
    const formats = [{}, { day: "numeric" } as const].map(
      (more) => new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC", ...more }),
    );
    return Array.from({ length: 12 }, (_, index) =>
      formats.map((format): [string, number] => {
        const name = format
          .formatToParts(Date.UTC(2000, index))
          .find(({ type }) => type === "month");
        return [foldText(name?.value ?? ""), index + 1];
      }),
    ).flat();
  });
  const folded = foldText(word).replace("mrz", "mar");
  return folded.length < 3 ? undefined : monthNames.find(([name]) => name.startsWith(folded))?.[1];
}

/** As Excel shows a `5.10` or `3-5` that it took for a date: `05. Okt`, `5-Mar`, `Mai 10`, `05.10.2024`. */
export function looksLikeDate(text: string): boolean {
  if (text.length > LONGEST_DATE) return false;
  const [, after, before] =
    /^(?:\d{1,2}[-./] ?(\p{L}{3,5})\.?(?:[- ]\d{2,4})?|(\p{L}{3,5})\.?[-. ]\d\d)$/u.exec(text) ??
    [];
  const word = after ?? before;
  if (word) return monthOf(word) !== undefined;
  return YEAR_FIRST.test(text) || YEAR_LAST.exec(text)?.[4]?.length === 4;
}

/** The order that a column's unambiguous dates, such as 25/03/2024, agree on. */
export function inferDateOrder(texts: readonly string[]): DateOrder | undefined {
  const parts = texts.map((text) => YEAR_LAST.exec(text.slice(0, LONGEST_DATE)) ?? []);
  const [isDayFirst, isMonthFirst] = [1, 3].map((at) =>
    parts.some((part) => Number(part[at]) > 12),
  );
  return isDayFirst === isMonthFirst ? undefined : isDayFirst ? "dmy" : "mdy";
}

function readParts(
  text: string,
  order: DateOrder | undefined,
): (string | number | undefined)[] | "ambiguous" {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1);
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (!year) {
    const numbers = text.replace(CLOCK, "").match(/\d+/g) ?? [];
    // A weekday comes first, and "mar." for Tuesday is not March.
    const month = text
      .match(/\p{L}+/gu)
      ?.map(monthOf)
      .findLast(Boolean);
    const [day, last] = numbers[0]?.length === 4 ? numbers.slice(0, 2).toReversed() : numbers;
    return [last, month, day];
  }
  const settled =
    order ??
    (separator === "." || Number(first) === Number(second) ? "dmy" : inferDateOrder([text]));
  if (!settled) return "ambiguous";
  return settled === "dmy" ? [year, second, first] : [year, first, second];
}

/** `date` is `YYYY-MM-DD`. In an ambiguous one, such as 03/04/2024, either number may be the month. */
export type DateReading =
  | { readonly date: string }
  | { readonly date?: undefined; readonly fault: "ambiguous" | "invalid" };

export function readDate(text: string, order?: DateOrder): DateReading {
  const parts = text.length > LONGEST_DATE ? [] : readParts(text.trim(), order);
  if (parts === "ambiguous") return { fault: "ambiguous" };
  const [year = Number.NaN, month = Number.NaN, day = Number.NaN] = parts.map(Number);
  const date = new Date(Date.UTC(year < 70 ? 2000 + year : year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? { date: date.toISOString().slice(0, 10) } : { fault: "invalid" };
}
