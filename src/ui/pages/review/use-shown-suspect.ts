import { useState } from "react";
import type { SuspectLabel } from "../../../report/suspect-labels.ts";

export interface ShownSuspect {
  readonly suspect: SuspectLabel;
  readonly place: number;
  /** The run, and its repeat, whose answer is shown. */
  readonly runId: string;
  readonly repeat: number;
}

export function idOf({ caseId, key, kind, field, value, suggested }: SuspectLabel): string {
  return [caseId, key, field ?? kind, field ? suggested : value].join(" ");
}

/**
 * The suspect that the address names, or else the first. It stays, with the run that it was opened
 * in, whatever becomes of the queue: someone may be typing in its editor.
 */
export function useShownSuspect(
  items: readonly SuspectLabel[],
  wanted: string | undefined,
  ownRunId: string,
): ShownSuspect | undefined {
  const [held, setHeld] = useState<ShownSuspect & { readonly wanted: string | undefined }>();
  const kept = held && [held.wanted, idOf(held.suspect)].includes(wanted) ? held : undefined;
  const id = kept ? idOf(kept.suspect) : wanted;
  const found = items.findIndex((item) => idOf(item) === id);
  if (kept && found < 0) return kept;

  const place = Math.max(0, found);
  const suspect = items[place];
  if (!suspect) return undefined;
  if (kept?.suspect === suspect && kept.place === place && kept.wanted === wanted) return kept;
  const voter = Math.max(0, suspect.runs.indexOf(ownRunId));
  const opened = { runId: suspect.runs[voter] ?? "", repeat: suspect.repeats[voter] ?? 0 };
  const shown = { ...opened, ...kept, suspect, place, wanted };
  setHeld(shown);
  return shown;
}
