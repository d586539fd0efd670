import type { Box } from "../../../core/box.ts";
import { centreOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { sum } from "../../../stats/summary.ts";
import { drop, squeeze } from "../locate/printed-page.ts";
import { type FoundFields, findFields, type PrintedPage, wordsIn } from "./find-fields.ts";
import { isSure, PRINTED_FIELDS, type PrintedField } from "./match-field.ts";
import type { Phrase } from "./phrases.ts";

/** How many characters OCR's garble may have for each one of the fields that it stands for. */
const GARBLE = { least: 0.6, most: 1.5 };

export interface RowPrint {
  readonly words: readonly PageWord[];
  readonly value: Phrase | undefined;
  /** The labelled fields that these words do not show. */
  readonly missing: readonly PrintedField[];
}

function wordsOf(found: FoundFields): PageWord[] {
  return Object.values(found).flatMap((match) => match?.words ?? []);
}

/** "Aron, 1964" is somewhat like "Iron 19.4", so likeness alone is not enough. */
function isCredible({ name, value, unit, range }: FoundFields, row: ResultRow): boolean {
  const matches = [name, value, unit, range].filter((match) => match !== undefined);
  const isNameEnough = !row.value?.trim() || row.unscored?.includes("value");
  return (
    matches.length >= (isNameEnough ? 1 : 2) && matches.some(({ likeness }) => isSure(likeness))
  );
}

/**
 * The words that OCR made of fields that it could not read. They are the only ones that are kept
 * without resembling the label, so they must be on the row's own line, in its box, and about as
 * long as what is missing.
 */
function garbleOf(
  found: FoundFields,
  inBox: readonly PageWord[],
  missingLength: number,
): PageWord[] {
  const known = wordsOf(found);
  const { left, right } = unionOfEdges(known.map(({ upright }) => upright));
  const anchors = found.value?.words ?? found.name?.words ?? [];
  const spare = inBox.filter((word) => {
    const { x } = centreOf(word.upright);
    const isLevel = anchors.some(({ upright }) => Math.abs(drop(upright, word.upright)) < 0.5);
    return (
      isLevel && !known.includes(word) && (x > left || !found.name) && (x < right || !found.value)
    );
  });
  const length = sum(spare.map(({ text }) => squeeze(text).length));
  const fits = length >= GARBLE.least * missingLength && length <= GARBLE.most * missingLength + 1;
  return fits ? spare : [];
}

/**
 * The words that print what a row's label says. The box only says where to look, so one that is too
 * large or in the wrong place does not show what lies under it.
 */
export function findRowPrint(
  row: ResultRow,
  box: Box,
  page: PrintedPage,
  taken: ReadonlySet<PageWord>,
): RowPrint {
  const labelled = PRINTED_FIELDS.filter((field) => row[field]?.trim());
  const found = findFields(row, box, page, taken);
  if (!isCredible(found, row)) return { words: [], value: undefined, missing: labelled };
  const missing = labelled.filter((field) => !found[field]);
  const missingLength = sum(missing.map((field) => squeeze(row[field] ?? "").length));
  const garble =
    page.isOcr && missing.length > 0
      ? garbleOf(found, wordsIn(box, page.words), missingLength)
      : [];
  return {
    words: [...new Set([...wordsOf(found), ...garble])],
    value: found.value,
    missing: garble.length > 0 ? [] : missing,
  };
}
