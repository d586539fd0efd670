import { printedTextSchema } from "../../lab/result-row.ts";

/** The content of a cell that is more than plain text or a plain number. */
abstract class TypedCell {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }
}

/** A number with the digits that its source shows, which a plain number loses from `5.10`. */
export class Numeral extends TypedCell {
  toJSON(): number {
    return Number(this.toString());
  }
}

/** What a spreadsheet holds as a date or a time, whatever was typed. */
export class DateCell extends TypedCell {}

/** A formula whose result the file lacks, as when a program wrote it. */
export class UncomputedCell extends TypedCell {}

/** A list or an object of JSON, as opposed to the content of one cell. */
export function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof TypedCell);
}

/** Never with an exponent. */
export function plainDecimal(number: number): string {
  return printedTextSchema.parse(number);
}

export function cellText(value: unknown): string {
  return typeof value === "number" ? plainDecimal(value) : String(value ?? "").trim();
}

/** Turns numerals back into numbers, and leaves out what is undefined. */
export function toPlainJson<Value>(value: Value): Value {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

/** `A` for 0, `AA` for 26. */
export function columnLetters(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetters(Math.floor(index / 26) - 1) + letter;
}
