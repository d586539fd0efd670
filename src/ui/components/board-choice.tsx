import type { ReactNode } from "react";
import type { Board } from "../../server/reports/boards.ts";
import { Select } from "./fields.tsx";

interface BoardChoiceProps {
  readonly boards: readonly Board[];
  readonly value: Pick<Board, "eval" | "datasetPath">;
  readonly onChange: (board: Board) => void;
}

export function BoardChoice({ boards, value, onChange }: BoardChoiceProps): ReactNode {
  const keyOf = (board: BoardChoiceProps["value"]): string => `${board.eval} ${board.datasetPath}`;
  const nameOf = ({ dataset, datasetPath }: Board): string =>
    boards.some((other) => other.dataset === dataset && other.datasetPath !== datasetPath)
      ? datasetPath
      : dataset;
  return (
    <Select
      aria-label="Eval and dataset"
      options={boards.map((board) => [keyOf(board), `${board.eval} on ${nameOf(board)}`])}
      value={keyOf(value)}
      onChange={(key) => {
        const board = boards.find((other) => keyOf(other) === key);
        if (board) onChange(board);
      }}
    />
  );
}
