import { useQueries } from "@tanstack/react-query";
import { type CaseAddress, caseRoute } from "../../api/cases.ts";
import { useEveryChange } from "../../api/change-signal.ts";
import type { LabelSession } from "./label-session.ts";
import { openSession, sessionAt, sessionChanges } from "./open-sessions.ts";

export interface OpenLabel {
  /** Undefined until the label has loaded. */
  readonly session: LabelSession | undefined;
  /** Why the label could not be read the last time. */
  readonly error: unknown;
  retry(): void;
}

/** Loads labels, and follows what is done to them, here or elsewhere. */
export function useLabelSessions(addresses: readonly CaseAddress[]): OpenLabel[] {
  useEveryChange(sessionChanges);
  const queries = useQueries({
    queries: addresses.map((address) => ({
      queryKey: ["label-session", caseRoute(address)],
      queryFn: () => openSession(address).then(() => null),
      meta: { sources: ["datasets"] },
    })),
  });
  return addresses.map((address, index) => ({
    session: sessionAt(address),
    error: queries[index]?.error,
    retry: () => void queries[index]?.refetch(),
  }));
}

export function useLabelSession(address: CaseAddress): OpenLabel {
  return useLabelSessions([address])[0] as OpenLabel;
}
