import { heightOf } from "../../../documents/geometry.ts";
import { analytesNamed } from "../../../lab/find-analyte.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { areAligned, cellsOf, type Field, joinFields, overlapAcross } from "./field.ts";
import { columnOf } from "./header.ts";
import type { Line } from "./line.ts";
import type { Table } from "./tables.ts";
import { type ColumnRole, METHOD } from "./vocabulary.ts";

/** Columns change from one table to the next, so only this many lines either way have a say. */
const NEIGHBOURS = 12;
const LONGEST_NAME_WORDS = 9;

export function isKnownAnalyte(name: string): boolean {
  return analytesNamed(name).length > 0;
}

export function isProse(text: string): boolean {
  return text.split(" ").filter((word) => /\p{L}{2}/u.test(word)).length > LONGEST_NAME_WORDS;
}

/** Whether a cell could be a test's name, as opposed to a number, a unit or a mark. */
export function isNameLike(cell: readonly Field[]): boolean {
  const { text } = joinFields(cell);
  if (!cell.some(({ kind, text }) => kind === "text" && /\p{L}/u.test(text)))
    return (
      /^% \p{Lu}/u.test(text) ||
      (/^\p{L}/u.test(text) && isKnownAnalyte(text.replace(/ [[(][^ ]*\/.*$/, "")))
    );
  return text.length > 1 || /\p{Lu}/u.test(text);
}

function nameLikeness(text: string): number {
  if (isProse(text) || METHOD.test(foldText(text))) return 0.1;
  const isCode = /^[\p{Lu}\d_#%.-]{1,7}$/u.test(text);
  if (isKnownAnalyte(text)) return isCode ? 0.5 : 3;
  return isCode ? 0.3 : 1;
}

/** What the header and the neighbouring lines say about the columns that one line crosses. */
export class Columns {
  readonly #table: Table;
  readonly #neighbours: readonly Line[];

  constructor(table: Table, index: number) {
    this.#table = table;
    this.#neighbours = table.lines.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  }

  #count(field: Field, kind: Field["kind"]): number {
    return this.#neighbours.filter(({ fields }) =>
      fields.some((other) => other !== field && other.kind === kind && areAligned(field, other)),
    ).length;
  }

  titleOf(field: Field): ColumnRole | undefined {
    const { columns, dates } = this.#table;
    if (
      dates.length > 1 &&
      columnOf(field, [
        ...dates,
        ...columns.filter(({ role }) => role === "range" || role === "unit"),
      ])?.date
    )
      return "value";
    return columnOf(field, [...columns, ...dates])?.role;
  }

  dateOf(field: Field): string | undefined {
    return columnOf(field, this.#table.dates)?.date;
  }

  /** As printed above the columns of results. */
  get dates(): string[] {
    return this.#table.dates.flatMap(({ date }) => date ?? []);
  }

  get isCumulative(): boolean {
    return this.#table.dates.length > 1;
  }

  holdsRanges(field: Field): boolean {
    const [intervals, numbers] = [this.#count(field, "interval"), this.#count(field, "number")];
    const title = this.titleOf(field);
    // One interval above a number may be chance.
    if (title !== "range")
      return intervals > numbers + Number(field.kind === "number") && title !== "value";
    if (intervals > numbers) return true;
    // A title may be misread, stand off centre or come from another page, so numbers overrule it.
    const { columns, dates, place } = this.#table;
    const isSure =
      place === "under" &&
      columns.some((column) => column.role === "range" && overlapAcross(column, field));
    const results = [...dates, ...columns.filter(({ role }) => role === "value")];
    const followsResults = results.length > 0 && results.every(({ left }) => left < field.left);
    return field.kind === "number" ? isSure && followsResults : isSure || numbers === 0;
  }

  /** In a column of methods or materials, right of the one that is titled as the names'. */
  isBesideNames(cell: Field): boolean {
    const { columns, place } = this.#table;
    return (
      place === "under" &&
      columns.some(({ role, right }) => role === "name" && right < cell.left) &&
      columns.some((column) => column.role === "other" && areAligned(column, cell))
    );
  }

  holdsUnits(field: Field): boolean {
    return this.#count(field, "unit") >= (this.titleOf(field) === "unit" ? 1 : 2);
  }

  holdsNumbers(field: Field): boolean {
    return this.#count(field, "number") > this.#count(field, "interval");
  }

  /** How much the cells that start where this one does look like tests' names. */
  nameEvidence(cell: Field): number {
    const aligned = this.#neighbours
      .filter(({ fields }) => fields.some(({ kind }) => kind === "number" || kind === "finding"))
      .flatMap(({ fields }) => cellsOf(fields))
      .filter(([first]) => Math.abs((first?.left ?? 0) - cell.left) < 1.5 * heightOf(cell))
      .filter(isNameLike);
    const title = this.titleOf(cell);
    const weight = title === "name" ? 3 : title === "other" ? 0.2 : 1;
    return (
      weight * aligned.reduce((sum, fields) => sum + nameLikeness(joinFields(fields).text), 0.1)
    );
  }
}
