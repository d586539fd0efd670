import { inferDecimalMark } from "../../../lab/decimal-mark.ts";
import type { DecimalMark, NumberOptions } from "../../../lab/read-number.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { NumberContext } from "./field-rules.ts";

/** Only a mark before exactly three digits can be read two ways. */
export function mayBeGrouped(text: string | null | undefined): boolean {
  return /\d[.,]\d{3}(?!\d)/.test(text ?? "");
}

/** `markOf` is asked first, and then the values and ranges together. */
export function numberContextOf(
  rows: readonly ResultRow[],
  markOf?: (rows: readonly ResultRow[]) => DecimalMark | undefined,
): NumberContext {
  let options: NumberOptions | undefined;
  return (...texts) => {
    if (!texts.some(mayBeGrouped)) return {};
    options ??= {
      decimalMark:
        markOf?.(rows) ?? inferDecimalMark(rows.flatMap(({ value, range }) => [value, range])),
    };
    return options;
  };
}
