import { changeLabels } from "../../datasets/change-label.ts";
import { draftOf } from "../../decide/duel/draft-label.ts";
import type { Standing } from "../../decide/duel/lineup.ts";
import { joinSeeders } from "../../report/run-warnings.ts";
import { openDataset } from "../../store/dataset.ts";
import { readRevisedLabel } from "../../store/revised-label.ts";
import type { Contest } from "./load-contest.ts";

/** Never a verified label: the rows on which the runs agree have not been looked at. */
export async function seedDrafts(
  { definition, referee, runs, directory }: Contest,
  standings: readonly Standing[],
): Promise<string[]> {
  const dataset = openDataset(directory);
  const sources = new Map(dataset.cases.map((source) => [source.id, source]));
  const seededBy = joinSeeders(runs.map(({ strategy }) => strategy));
  const changes = standings.flatMap((standing) => {
    const source = sources.get(standing.document.caseId);
    const expectedOutput = draftOf(referee, standing);
    if (!source || !definition.truthSchema.safeParse(expectedOutput).success) return [];
    const { label, revision } = readRevisedLabel(source);
    if (expectedOutput === undefined || label.expectedOutput !== undefined) return [];
    const { labelledBy: _, ...described } = label.metadata;
    return {
      source,
      label: { expectedOutput, metadata: { ...described, status: "draft" as const, seededBy } },
      baseRevision: revision,
      by: "A duel's rulings",
      isUnread: true,
    };
  });
  const outcomes = await changeLabels(dataset, changes, definition);
  return changes
    .filter((_, index) => outcomes[index]?.kind === "saved")
    .map(({ source }) => source.id);
}
