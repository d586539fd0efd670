import { unionOfBoxes } from "../../core/box.ts";
import { isRecord } from "../../core/canonical-json.ts";
import { type Place, rowBoxSchema } from "../../core/place.ts";
import type { DuelDocument } from "../../decide/duel/find-differences.ts";
import { referToDocument } from "../../store/document-reference.ts";
import type { WorkspaceFolder } from "../../store/workspace.ts";
import type { Contest } from "./load-contest.ts";

function ownPlace(row: unknown): Place | undefined {
  const box = isRecord(row) ? rowBoxSchema.safeParse(row.bbox).data : undefined;
  return box && isRecord(row) ? { page: Number(row.page ?? 1), box } : undefined;
}

function overlap(start: number, size: number, otherStart: number, otherSize: number): number {
  const shared = Math.min(start + size, otherStart + otherSize) - Math.max(start, otherStart);
  return shared / Math.min(size, otherSize);
}

function areInOneColumn({ page, box }: Place, other: Place): boolean {
  return page === other.page && overlap(box.x, box.width, other.box.x, other.box.width) > 0.5;
}

/** A pipeline's box may leave out the very field that it missed, so it is made as wide as its table. */
function widened(place: Place, all: readonly Place[]): Place {
  const table = all.filter((other) => areInOneColumn(place, other)).map(({ box }) => box);
  const x = Math.min(place.box.x, ...table.map((box) => box.x));
  const right = Math.max(...[place.box, ...table].map((box) => box.x + box.width));
  return { ...place, box: { ...place.box, x, width: right - x } };
}

/** Where the two sides put a row apart, both places are shown, so that neither is favoured. */
function distinct(places: readonly Place[]): Place[] {
  const [first, second] = places.toSorted((x, y) => x.page - y.page || x.box.y - y.box.y);
  if (!first || !second) return first ? [first] : [];
  const [upper, lower] = [first.box, second.box];
  const isSame =
    areInOneColumn(first, second) && overlap(upper.y, upper.height, lower.y, lower.height) > 0.5;
  return isSame
    ? [{ page: first.page, box: unionOfBoxes([upper, lower]) ?? upper }]
    : [first, second];
}

export async function placeQuestions(
  workspace: WorkspaceFolder,
  { definition, referee, dataset }: Contest,
  { caseId, sides, questions }: DuelDocument,
  signal: AbortSignal,
): Promise<Record<string, Place[]>> {
  const source = dataset.sourceOf(caseId);
  const path = source?.kind === "document" ? source.documentPath : undefined;
  if (!path || !referee.hasRows) return {};
  const request = {
    document: referToDocument(path),
    workspaceDirectory: workspace.directory,
    inBackground: true,
    signal,
  };
  const places: (Place | undefined)[][] = [];
  // One after the other, so that the second finds the pages' words in the cache.
  for (const { rows } of sides) {
    const located = await definition.locateRows?.({ ...request, output: { parameters: rows } });
    places.push(rows.map((row, index) => located?.[index] ?? ownPlace(row)));
  }
  const all = places.flat().filter((place) => place !== undefined);
  return Object.fromEntries(
    questions.map(({ id, indexes }) => [
      id,
      distinct(indexes.flatMap((index, side) => places[side]?.[index ?? -1] ?? [])).map((place) =>
        widened(place, all),
      ),
    ]),
  );
}
