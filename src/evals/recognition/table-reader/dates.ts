import { foldText } from "../../../lab/fold-text.ts";

import type { Line } from "./line.ts";
import { COLLECTED } from "./vocabulary.ts";

const LABEL_WORDS = 5;

const MONTHS = [
  /^(jan|ene|янв)/,
  /^(fe[bv]|фев)/,
  /^(mar|mrz|мар)/,
  /^(a[pvb]r|апр)/,
  /^(ma[yij]|ма[ия])/,
  /^(jun|juin|июн)/,
  /^(jul|juil|июл)/,
  /^(aug|aou|ago|авг)/,
  /^(sz?ep|сен)/,
  /^(o[ck]t|окт)/,
  /^(nov|ноя)/,
  /^(de[cz]|dic|дек)/,
];

export type DateOrder = "day-first" | "month-first";

/** Slashes mean the month comes first in the United States, which some date of the document may prove. */
export function provenDateOrder(dates: readonly string[]): DateOrder | undefined {
  const pairs = dates.flatMap((date) => {
    const [, first, second] = /^\(?(\d\d?)\/(\d\d?)\//.exec(date) ?? [];
    return first ? [[Number(first), Number(second)] as const] : [];
  });
  if (pairs.some(([first]) => first > 12)) return "day-first";
  return pairs.some(([, second]) => second > 12) ? "month-first" : undefined;
}

function yearMonthDay(printed: string, order: DateOrder | undefined): (number | undefined)[] {
  const numbers = (printed.match(/\d+/g) ?? []).map(Number);
  const [first = 0, second, third] = numbers;
  const monthName = /\p{L}+/u.exec(foldText(printed))?.[0];
  if (monthName) return [second, MONTHS.findIndex((month) => month.test(monthName)) + 1, first];
  if (first > 31) return numbers;
  if (order === "day-first" || !printed.includes("/") || first === second)
    return [third, second, first];
  return order === "month-first" ? [third, first, second] : [];
}

/** The day on which the sample was taken, as printed after its label. */
export function findCollectionDate(lines: readonly Line[]): string | undefined {
  for (const { fields } of lines) {
    const label = fields.findIndex(({ text }) => COLLECTED.test(foldText(text)));
    const following = label < 0 ? [] : fields.slice(label + 1, label + 1 + LABEL_WORDS);
    const date = following.find(({ kind }) => kind === "date");
    const phrasesCrossed = new Set(
      following
        .filter(({ kind, left }) => date && kind !== "colon" && left <= date.left)
        .map(({ phrase }) => phrase),
    );
    if (date && phrasesCrossed.size <= 2) return date.text;
  }
  return undefined;
}

/** As `YYYY-MM-DD`, or undefined if it is no whole date or can be read two ways. */
export function toIsoDate(printed: string, order: DateOrder | undefined): string | undefined {
  const [year, month, day] = yearMonthDay(printed, order);
  if (year === undefined || !month || !day || month > 12 || day > 31) return undefined;
  const twoDigits = (number: number): string => String(number).padStart(2, "0");
  return `${year < 100 ? 2000 + year : year}-${twoDigits(month)}-${twoDigits(day)}`;
}
