import { median } from "../../../documents/geometry.ts";
import { foldedText, isFigure, joinFields, phrasesOf } from "./field.ts";
import { readHeader } from "./header.ts";
import type { Line } from "./line.ts";
import type { Result } from "./result.ts";
import { BLOOD, SERUM, SPECIMEN_LABEL, SPECIMENS, SUBSECTION } from "./specimen-words.ts";
import { METHOD, PAPERWORK } from "./vocabulary.ts";

const LONGEST_HEADING_WORDS = 8;
/** Relative to the print of the results. */
const SMALL_PRINT = 0.9;

/** The one specimen that a text names, unless it names blood too. */
function specimenIn(text: string): string | undefined {
  const named = Object.entries(SPECIMENS).filter(([, words]) => words.test(text));
  return named.length === 1 && !BLOOD.test(text) ? named[0]?.[0] : undefined;
}

/** What follows "Material:" anywhere in a line. */
function labelledSpecimen({ fields }: Line): string | undefined {
  const cells = phrasesOf(fields).map(foldedText);
  const at = cells.findIndex((cell) => SPECIMEN_LABEL.test(cell));
  return at < 0 ? undefined : cells.slice(at, at + 2).join(" ");
}

function headingOf(line: Line, resultSize: number): string | undefined {
  const [cell, ...rest] = phrasesOf(line.fields.filter(({ kind }) => kind !== "date"));
  if (!cell || cell.length > LONGEST_HEADING_WORDS || rest.flat().some(isFigure)) return undefined;
  const [text, isCapital] = [foldedText(cell), /^[^\p{L}(]*\p{Lu}/u.test(joinFields(cell).text)];
  const isRemark =
    line.size <= SMALL_PRINT * resultSize || METHOD.test(text) || PAPERWORK.test(text);
  if (!isCapital || isRemark) return undefined;
  const isColumnTitle = readHeader(line)?.some(({ left }) => left === cell[0]?.left);
  return isColumnTitle && !specimenIn(text) ? undefined : text;
}

/**
 * Follows the headings down a report, and notes the results that are not of blood. Any heading that
 * is not plainly a part of its section ends it, since a blood result taken for urine drops out of sight.
 */
export class SpecimenTracker {
  #current: string | undefined;

  read(lines: readonly Line[], results: readonly Result[]): Map<Line, string> {
    const byLine = new Map(results.map((result) => [result.line, result]));
    const nameWords = new Set(results.flatMap(({ name }) => name?.words ?? []));
    const resultSize = median(results.map(({ line }) => line.size));
    const rightEdge =
      results.length > 0 ? Math.max(...results.map(({ value }) => value.right)) : Infinity;
    const firstHeader = lines.findIndex(readHeader);
    const specimens = new Map<Line, string>();
    lines.forEach((line, index) => {
      const words = line.fields.flatMap((field) => field.words);
      const result = byLine.get(line);
      const specimen = result && this.#specimenOf(result);
      if (specimen) specimens.set(line, specimen);
      if (!result && !words.some((word) => nameWords.has(word))) {
        const above = lines[index - 1];
        // Just under a result, the label speaks of that result alone.
        const followsResult = above !== undefined && byLine.has(above);
        const label = followsResult ? undefined : labelledSpecimen(line);
        const isBeside = (line.fields[0]?.left ?? 0) > rightEdge;
        const heading = isBeside ? undefined : headingOf(line, resultSize);
        if (label && (specimenIn(label) || BLOOD.test(label))) this.#current = specimenIn(label);
        else if (heading) this.#enter(heading, index < firstHeader - 1);
      }
    });
    return specimens;
  }

  /** A page's letterhead does not end a section that goes on under the repeated header. */
  #enter(heading: string, isLetterhead: boolean): void {
    const goesOn = (isLetterhead || SUBSECTION.test(heading)) && !BLOOD.test(heading);
    this.#current = specimenIn(heading) ?? (goesOn ? this.#current : undefined);
  }

  /** A column of materials overrules the heading, and so does "Serum" in a name. */
  #specimenOf({ line, name }: Result): string | undefined {
    const cells = phrasesOf(line.fields).filter(([first]) => first && first.left !== name?.left);
    const own = cells.map((cell) => (cell.length <= 2 ? specimenIn(foldedText(cell)) : undefined));
    return own.find(Boolean) ?? (SERUM.test(foldedText(line.fields)) ? undefined : this.#current);
  }
}
