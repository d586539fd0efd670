import { CsvError, type Info, parse } from "csv-parse/sync";
import Papa from "papaparse";
import { InputError } from "../core/input-error.ts";

/** Text holds commas far more often than the others, so a comma must not outvote them. */
const DELIMITERS = [["\t", ";", "|"], [","]];
const OPENING_LENGTH = 20_000;
const SEPARATOR_LINE = /^"?sep=(.)"?[^\S\r\n]*[,;\t]*(?=[\r\n])/i;
const LINE_BREAK = /\r\n?|\n/g;

/** Papa Parse finds the delimiter, but reads neither mixed line ends nor a space before a quote. */
const DIALECT = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, ltrim: true };

export interface CsvRow {
  /** From 1, as a spreadsheet shows it. */
  readonly number: number;
  readonly cells: readonly string[];
  /** The column of a cell that holds a line break and the delimiter, as two stray quotes make. */
  readonly swallowing: number | undefined;
}

export interface CsvLine {
  readonly cells: readonly string[];
  readonly delimiter: string;
}

/**
 * The ways to split the first lines into several cells, each line by itself, since a title follows no
 * rule. Of two for one line, the likelier is first.
 */
export function openingLines(text: string): CsvLine[] {
  const stated = SEPARATOR_LINE.exec(text)?.[1];
  const lines = text.slice(0, OPENING_LENGTH).replace(SEPARATOR_LINE, "").split(LINE_BREAK);
  return lines.filter(Boolean).flatMap((line) =>
    (stated ? [[stated]] : DELIMITERS).flatMap((marks) => {
      const { data, meta } = Papa.parse<string[]>(line, { delimitersToGuess: marks });
      const cells = data[0]?.map((cell) => cell.trim()) ?? [];
      const isSplit = cells.length > 1 && marks.includes(meta.delimiter);
      return isSplit ? [{ cells, delimiter: meta.delimiter }] : [];
    }),
  );
}

function isWellQuoted(record: string, delimiter: string): boolean {
  try {
    parse(record, { ...DIALECT, delimiter, rtrim: true });
    return true;
  } catch {
    return false;
  }
}

/** Hands on each row that is not empty, so that a caller can stop before all are in memory. */
export function readCsv(
  text: string,
  source: string,
  delimiter: string,
  take: (row: CsvRow) => void,
): void {
  // Both leave out the empty lines, which the parser counts.
  let [rows, lines] = [0, 0];
  const strayQuote = (emptyLines: number): InputError =>
    new InputError(
      `${source}, line ${lines + emptyLines + 1}: a quotation mark is not closed, and would swallow the rows after it. Close it or delete it.`,
    );

  function takeRecord(
    { record, raw }: { record: string[]; raw: string },
    { empty_lines: emptyLines }: Info,
  ): null {
    // A quote that was not closed stays in its cell. Within one line it is only a character.
    const isDoubtful = record.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell));
    if (isDoubtful && !isWellQuoted(raw, delimiter)) throw strayQuote(emptyLines);
    const cells = record.map((cell) => cell.trim());
    const number = ++rows + emptyLines;
    lines += record.reduce((sum, cell) => sum + (cell.match(LINE_BREAK)?.length ?? 0), 1);
    const at = record.findIndex((cell) => /[\r\n]/.test(cell) && cell.includes(delimiter));
    if (cells.some(Boolean)) take({ number, cells, swallowing: at < 0 ? undefined : at });
    return null;
  }

  try {
    // With `raw`, a record comes wrapped, which the library's types leave out.
    const options = {
      ...DIALECT,
      delimiter,
      relax_quotes: true,
      skip_empty_lines: true,
      raw: true,
      on_record: takeRecord as never,
    };
    parse(text.replace(SEPARATOR_LINE, ""), options);
  } catch (error) {
    throw error instanceof CsvError ? strayQuote(Number(error.empty_lines)) : error;
  }
}
