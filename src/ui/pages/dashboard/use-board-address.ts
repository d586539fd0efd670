import { useNavigate } from "react-router";
import type { Board } from "../../../server/reports/boards.ts";
import type { BoardQuery } from "../../../server/reports/report-request.ts";
import { type Query, reviewUrl, useAddress, withQuery } from "../../api/reports.ts";

export interface BoardAddress {
  readonly view: Readonly<Record<string, string | undefined>>;
  /** The board and the comparator, which every request about the board carries. */
  readonly scope: BoardQuery;
  urlWith(change: Query): string;
  go(change: Query): void;
  reviewUrl(runId: string, caseId?: string, row?: string): string;
}

export function useBoardAddress(board: Board): BoardAddress {
  const { view, comparator } = useAddress();
  const navigate = useNavigate();
  const scope = { eval: board.eval, dataset: board.datasetPath, ...comparator };
  const urlWith = (change: Query): string => withQuery("/", { ...view, ...scope, ...change });
  return {
    view,
    scope,
    urlWith,
    go: (change) => void navigate(urlWith(change)),
    reviewUrl: (runId, caseId, row) => reviewUrl(runId, { case: caseId, row, ...comparator }),
  };
}
