import type { UseQueryResult } from "@tanstack/react-query";
import type { Report } from "../../../report/build-report.ts";
import type { RunChoice } from "../../../server/reports/run-choices.ts";
import { api } from "../../api/client.ts";
import { useScores } from "../../api/reports.ts";
import type { BoardAddress } from "./use-board-address.ts";

/** The board's runs for a menu. Those that are ranked or `chosen` are there however old they are. */
export function useRunChoices(
  report: Report,
  { scope }: BoardAddress,
  chosen: readonly (string | undefined)[],
): UseQueryResult<readonly RunChoice[]> {
  const keep = [...chosen, ...report.runs.map(({ id }) => id)].join();
  return useScores(api.reports.choices, {
    query: { eval: scope.eval, dataset: scope.dataset, keep },
  });
}
