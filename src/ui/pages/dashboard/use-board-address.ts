import type { Board } from "../../../server/reports/boards.ts";
import type { BoardQuery } from "../../../server/reports/report-request.ts";
import { type Address, reviewUrl, useAddress } from "../../api/reports.ts";

export interface BoardAddress extends Address {
  /** The board, the comparator and whether held-out cases are open, which every request about the board carries. */
  readonly scope: BoardQuery;
  reviewUrl(runId: string, caseId?: string, row?: string): string;
}

export function useBoardAddress(board: Board): BoardAddress {
  const named = { eval: board.eval, dataset: board.datasetPath };
  const address = useAddress(named);
  const carried = { ...address.comparator, heldOut: address.view.heldOut };
  return {
    ...address,
    scope: { ...named, ...carried },
    reviewUrl: (runId, caseId, row) => reviewUrl(runId, { case: caseId, row, ...carried }),
  };
}
