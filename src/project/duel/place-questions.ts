import { intersectionOverUnion } from "../../core/box.ts";
import { isRecord } from "../../core/canonical-json.ts";
import { type Place, rowBoxSchema } from "../../core/place.ts";
import type { DuelDocument } from "../../decide/duel/find-differences.ts";
import { referToDocument } from "../../store/document-reference.ts";
import type { WorkspaceFolder } from "../../store/workspace.ts";
import type { Contest } from "./load-contest.ts";

/** Two boxes that overlap more than this show the same print. */
const SAME_PRINT = 0.3;

function ownPlace(row: unknown): Place | undefined {
  const box = isRecord(row) ? rowBoxSchema.safeParse(row.bbox).data : undefined;
  return box && isRecord(row) ? { page: Number(row.page ?? 1), box } : undefined;
}

/** Where the two sides put a row apart, both places are shown, so that neither is favoured. */
function distinct(places: readonly Place[]): Place[] {
  const [first, second] = places.toSorted((x, y) => x.page - y.page || x.box.y - y.box.y);
  if (!first || !second) return first ? [first] : [];
  const isSame =
    first.page === second.page && intersectionOverUnion(first.box, second.box) > SAME_PRINT;
  return isSame ? [first] : [first, second];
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
  return Object.fromEntries(
    questions.map(({ id, indexes }) => [
      id,
      distinct(indexes.flatMap((index, side) => places[side]?.[index ?? -1] ?? [])),
    ]),
  );
}
