import type { DatasetHooks, LocateRequest } from "../core/eval.ts";
import type { LocatedCase } from "../core/place.ts";
import type { ScoredCase } from "../report/score-case.ts";

/** Where the rows of a case's truth and prediction are, for those that have no box of their own. */
export async function locateCase(
  hooks: DatasetHooks,
  data: ScoredCase["data"],
  request: Omit<LocateRequest, "output">,
): Promise<LocatedCase> {
  // One after the other, so that the second finds the pages' words in the cache.
  const expected = await hooks.locateRows?.({ ...request, output: data?.truth });
  return { expected, actual: await hooks.locateRows?.({ ...request, output: data?.output }) };
}
