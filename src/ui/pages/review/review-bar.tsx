import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { scoreLabel } from "../../../report/eval-description.ts";
import { formatInterval, formatScore } from "../../../report/wording.ts";
import type { CaseList } from "../../../server/reports/case-list.ts";
import { reviewUrl, useBoards } from "../../api/reports.ts";
import { AddressSwitches } from "../../components/address-switches.tsx";
import { BoardChoice } from "../../components/board-choice.tsx";
import { nameWithModel } from "../../report/run-names.ts";
import type { ReviewAddress } from "./use-review-address.ts";

export interface ReviewProps {
  readonly list: CaseList;
  readonly address: ReviewAddress;
}

export function ReviewBar({ list, address }: ReviewProps): ReactNode {
  const { eval: definition, run, otherRuns, score } = list;
  const navigate = useNavigate();
  const boards = useBoards().data?.boards;
  return (
    <header className="review-bar">
      <h1 className="visually-hidden">Review</h1>
      {boards && (
        <BoardChoice
          boards={boards}
          value={run}
          onChange={({ latestRun }) => navigate(reviewUrl(latestRun, {}))}
        />
      )}
      <select
        aria-label="Run"
        value={run.id}
        onChange={({ target }) =>
          navigate(
            address.urlWith({ page: undefined, repeat: undefined, kind: undefined }, target.value),
          )
        }
      >
        {otherRuns.map((other) => (
          <option key={other.id} value={other.id}>
            {nameWithModel(other)}
          </option>
        ))}
      </select>
      {run.status !== "complete" && <span className="badge warn">{run.status}</span>}
      {score && (
        <output aria-label="Score of the run">
          {scoreLabel(definition, definition.primaryScore)}{" "}
          <strong>{formatScore(score.mean)}</strong>{" "}
          <span className="muted small">({formatInterval(score)})</span>
        </output>
      )}
      <span className="spacer" />
      <AddressSwitches options={definition.comparators} />
    </header>
  );
}

export function ListTabs({ address }: Pick<ReviewProps, "address">): ReactNode {
  const isQueue = Boolean(address.view.queue);
  return (
    <nav className="tabs" aria-label="Lists">
      <Link
        to={address.urlWith({ queue: undefined, suspect: undefined })}
        aria-current={isQueue ? undefined : "page"}
      >
        Cases
      </Link>
      <Link
        to={address.urlWith({
          queue: "suspects",
          tab: undefined,
          row: undefined,
          rows: undefined,
          repeat: undefined,
        })}
        aria-current={isQueue ? "page" : undefined}
      >
        Suspect labels
      </Link>
    </nav>
  );
}
