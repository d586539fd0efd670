import type { LocateRequest, PrintedCheck, PrintedRequest } from "../../../core/eval.ts";
import { groupBy } from "../../../core/group-by.ts";
import type { MaskedRows, MaskRequest } from "../../../core/masking.ts";
import { drawnBox, type LocatedRows, type Place } from "../../../core/place.ts";
import { describeDocument } from "../../../documents/describe-document.ts";
import { type ResultRow, resultListSchema, rowsOf } from "../../../lab/result-row.ts";
import { readKeptWords } from "../../../ocr/kept-words.ts";
import { checkRows } from "../locate/check-rows.ts";
import { locate } from "../locate/locate.ts";
import { maskRows } from "../mask/mask-rows.ts";

/** A box that rows of several names share is their table's. One test's dates may share their row's. */
function withOwnBox(rows: readonly ResultRow[]): Set<ResultRow> {
  const boxed = rows.filter(({ bbox }) => drawnBox(bbox));
  const sharers = [...groupBy(boxed, ({ page, bbox }) => JSON.stringify([page, bbox])).values()];
  return new Set(
    sharers.filter(([first, ...rest]) => rest.every(({ name }) => name === first.name)).flat(),
  );
}

function locatedBefore({ page, bbox }: ResultRow): Place | undefined {
  if (!bbox?.locatedOnPage) return undefined;
  const { locatedOnPage, ...box } = bbox;
  return { page: page ?? locatedOnPage, box };
}

export async function locateRows({ output, ...request }: LocateRequest): Promise<LocatedRows> {
  const rows = rowsOf(output) ?? [];
  const boxed = withOwnBox(rows);
  const wanted = [...rows.entries()].filter(([, row]) => !boxed.has(row));
  const pages = wanted.every(([, row]) => locatedBefore(row)) ? [] : await readKeptWords(request);
  // The rows that have a box take part, so that no other row is given their place.
  const places = locate(
    rows,
    pages.map((page) => page?.words),
  );
  return Object.fromEntries(
    wanted.map(([index, row]) => [index, locatedBefore(row) ?? places[index] ?? null]),
  );
}

export async function checkPrinted({
  output,
  ...request
}: PrintedRequest): Promise<PrintedCheck[]> {
  const rows = resultListSchema.parse(output).parameters;
  return rows.length === 0 ? [] : checkRows(rows, await readKeptWords(request));
}

export async function maskRowsOnPages({
  truth,
  areas,
  ...request
}: MaskRequest): Promise<MaskedRows> {
  const readings = await readKeptWords(request);
  const { pages } = await describeDocument(request.document, request);
  return maskRows(
    resultListSchema.parse(truth).parameters,
    await locateRows({ ...request, output: truth }),
    pages.map((size, index) => ({
      size,
      words: readings[index]?.words ?? [],
      isOcr: readings[index]?.engine !== "text",
      areas: areas.filter(({ page }) => page === index + 1),
    })),
  );
}
