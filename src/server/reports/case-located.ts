import type { LocatedCase } from "../../core/place.ts";
import { locateCase } from "../../results/locate-case.ts";
import type { Workspace } from "../../store/workspace.ts";
import { documentOf } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import type { OpenCase } from "./open-case.ts";

export interface LocatedReply extends LocatedCase {
  /** Of the labels whose rows `expected` counts. */
  readonly truthHash: string | null;
}

export async function locateOpenCase(
  workspace: Workspace,
  { scoring, scored, source }: OpenCase,
  side: "both" | "actual",
  signal: AbortSignal,
): Promise<LocatedReply> {
  if (!source) throw new HttpError(404, "The document is gone, or has changed since the run.");
  const hooks = await workspace.registry.getEval(scoring.definition.evalId);
  const wanted = side === "both" ? scored.data : { output: scored.data?.output };
  const located = await locateCase(hooks, wanted, {
    document: documentOf(source),
    workspaceDirectory: workspace.directory,
    inBackground: true,
    signal,
  }).catch((error: unknown) => {
    // Leaving a case is no fault to log.
    throw signal.aborted ? new HttpError(503, "The request was called off.") : error;
  });
  return { ...located, truthHash: scored.truthHash };
}
