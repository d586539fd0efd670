import { chooseAmong, matchRuns } from "../results/find-run.ts";
import { listRuns } from "../store/run-store.ts";
import type { Session } from "./session.ts";

/** The ids of the runs that the user named. Where a label fits several, it says which it took. */
export async function readRuns(
  session: Session,
  references: readonly string[],
  prefer?: "ranked" | "newest",
): Promise<string[]> {
  const workspace = await session.workspace();
  const listing = listRuns(workspace);
  return references.map((reference) => {
    const matches = matchRuns(workspace, reference, listing);
    const { id, dataset } = chooseAmong(workspace, reference, matches, prefer);
    if (matches.by === "label" && matches.runs.length > 1) {
      session.note(`"${reference}" fits ${matches.runs.length} runs. Taking ${id}, on ${dataset}.`);
    }
    return id;
  });
}
