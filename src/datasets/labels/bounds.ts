import { InputError } from "../../core/input-error.ts";
import { type DecimalMark, readNumber } from "../../lab/read-number.ts";
import { readRangeParts } from "../../lab/read-range.ts";
import { cellText, plainDecimal } from "../sources/cell.ts";

export interface PlacedCell {
  readonly content: unknown;
  readonly text: string;
  /** For messages. */
  place(): string;
}

interface Bound {
  readonly value: number;
  /** With a decimal point, its zeros, and no grouping. */
  readonly digits: string;
}

const LONGEST_BOUND = 40;
const NO_BOUND = /^([-–—]*|n\/?a|null|none)$/i;

/** Undefined for a cell that is empty, or holds words such as "negative". */
export function readBound(
  cell: PlacedCell,
  decimalMark: DecimalMark | undefined,
): Bound | undefined {
  if (cell.text.length > LONGEST_BOUND) return undefined;
  const [, minus, digits = ""] = /^[<>≤≥]?=? ?(?:([-−–])|\+)?(.*)$/s.exec(cell.text) ?? [];
  const mark = typeof cell.content === "string" ? decimalMark : ".";
  const readings = readNumber(digits, { decimalMark: mark });
  if (!readings) return undefined;
  if (readings.length > 1) {
    throw new InputError(
      `${cell.place()}: "${cell.text}" may be ${readings.join(" or ")}. Say which mark is the decimal one with --decimal-mark.`,
    );
  }
  const value = minus ? -readings[0] : readings[0];
  const typed = `${minus ? "-" : ""}${digits.replace(",", ".")}`;
  return {
    value,
    digits: Number(typed) === value && /\d\./.test(typed) ? typed : plainDecimal(value),
  };
}

function writeRange(low: string | undefined, high: string | undefined): string {
  return low && high ? `${low} - ${high}` : low ? `> ${low}` : `< ${high}`;
}

/**
 * Written with the document's own decimal mark, from which scoring learns that mark. Where
 * `1.005 - 1.030` could also be read as thousands, a further zero settles it.
 */
function rangeText(low: Bound | undefined, high: Bound | undefined, mark: DecimalMark): string {
  const [from, to] = [low, high].map((bound) => bound?.digits.replace(".", mark));
  const [part] = readRangeParts(writeRange(from, to)) ?? [];
  if (part && part.bounds.low?.value === low?.value && part.bounds.high?.value === high?.value) {
    return writeRange(from, to);
  }
  const padded = (digits: string | undefined): string | undefined =>
    digits?.replace(/[.,]\d{3}$/, "$&0");
  return writeRange(padded(from), padded(to));
}

/** The fields of a row whose range came as two cells. */
export function rangeFromBounds(
  lowCell: PlacedCell,
  highCell: PlacedCell,
  decimalMark: DecimalMark | undefined,
): { range?: string; rangeFromBounds?: true } {
  const [first, second] = [lowCell, highCell].filter(({ text }) => !NO_BOUND.test(text));
  if (!first) return {};
  const [low, high] = [readBound(lowCell, decimalMark), readBound(highCell, decimalMark)];
  if (!low && !high && (!second || second.text === first.text))
    return { range: cellText(first.content) };
  if (second && !(low && high)) {
    const { place, text } = low ? highCell : lowCell;
    throw new InputError(
      `${place()}: the bound "${text.slice(0, LONGEST_BOUND)}" is no number. Correct it.`,
    );
  }
  if (low && high && low.value > high.value) {
    throw new InputError(
      `${lowCell.place()}: the lower bound ${lowCell.text} is above the upper, ${highCell.text}. Correct it.`,
    );
  }
  return { range: rangeText(low, high, decimalMark ?? "."), rangeFromBounds: true };
}
