import "./dashboard.css";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { BoardList } from "../../../server/reports/boards.ts";
import { useAddress, useBoards, withQuery } from "../../api/reports.ts";
import { BoardChoice } from "../../components/board-choice.tsx";
import { useChanges } from "../../components/change-dialog.tsx";
import { Page } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Warnings } from "../../report/warnings.tsx";
import { BoardView } from "./board-view.tsx";
import { FirstSteps } from "./first-steps.tsx";
import { RunningRuns } from "./running-runs.tsx";

function UnreadableRuns({ unreadable }: Pick<BoardList, "unreadable">): ReactNode {
  const { remove, dialog } = useChanges();
  if (unreadable.length === 0) return null;
  return (
    <aside className="notice warn" aria-label="Warnings">
      {unreadable.map(({ id, reason }) => (
        <p key={id}>
          {`The run ${id} cannot be read. ${reason} `}
          <button
            type="button"
            aria-label={`Delete ${id}`}
            onClick={() => remove({ runIds: [id] })}
          >
            Delete
          </button>
        </p>
      ))}
      {dialog}
    </aside>
  );
}

function Dashboard({ boards, running, unreadable }: BoardList): ReactNode {
  const { view, comparator } = useAddress();
  const navigate = useNavigate();
  const named = boards.find((one) => one.eval === view.eval && one.datasetPath === view.dataset);
  const board = named ?? boards[0];
  return (
    <Page
      title="Dashboard"
      actions={
        board && (
          <BoardChoice
            boards={boards}
            value={board}
            onChange={(next) =>
              navigate(
                withQuery("/", {
                  eval: next.eval,
                  dataset: next.datasetPath,
                  ...(next.eval === board.eval && comparator),
                }),
              )
            }
          />
        )
      }
    >
      <Warnings
        warnings={
          view.eval && !named ? [`There is no run of ${view.eval} on ${view.dataset}.`] : []
        }
      />
      <UnreadableRuns unreadable={unreadable} />
      <RunningRuns runs={running} />
      {board ? (
        <BoardView key={`${board.eval} ${board.datasetPath}`} board={board} />
      ) : (
        <FirstSteps />
      )}
    </Page>
  );
}

export function DashboardPage(): ReactNode {
  return <Loaded query={useBoards()}>{(list) => <Dashboard {...list} />}</Loaded>;
}
