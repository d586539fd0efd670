import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { scoreLabel } from "../../../report/eval-description.ts";
import { formatInterval, formatScore } from "../../../report/wording.ts";
import type { CaseList } from "../../../server/reports/case-list.ts";
import { type Address, reviewUrl, useBoards } from "../../api/reports.ts";
import { AddressSwitches } from "../../components/address-switches.tsx";
import { BoardChoice } from "../../components/board-choice.tsx";
import { Select } from "../../components/fields.tsx";
import { Tabs } from "../../components/tabs.tsx";
import { runOptions } from "../../report/run-names.ts";

const OF_ONE_RUN = { page: undefined, repeat: undefined, kind: undefined };

export interface ReviewProps {
  readonly list: CaseList;
  readonly address: Address;
}

export function ReviewBar({ list, address }: ReviewProps): ReactNode {
  const { eval: definition, run, otherRuns, score } = list;
  const navigate = useNavigate();
  const boards = useBoards().data?.boards;
  return (
    <header className="cluster review-bar">
      <h1 className="visually-hidden">Review</h1>
      {boards && (
        <BoardChoice
          boards={boards}
          value={run}
          onChange={({ latestRun }) => navigate(reviewUrl(latestRun, {}))}
        />
      )}
      <Select
        aria-label="Run"
        options={runOptions(otherRuns)}
        value={run.id}
        onChange={(id) =>
          navigate(reviewUrl(id, { ...address.view, ...OF_ONE_RUN, ...address.comparator }))
        }
      />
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
  const { view, urlWith } = address;
  const toCases = urlWith({ queue: undefined, suspect: undefined });
  const toSuspects = urlWith({
    queue: "suspects",
    tab: undefined,
    row: undefined,
    rows: undefined,
    repeat: undefined,
  });
  return (
    <Tabs
      label="Lists"
      tabs={{ cases: "Cases", suspects: "Suspect labels" }}
      current={view.queue ? "suspects" : "cases"}
      linkTo={(id) => (id === "cases" ? toCases : toSuspects)}
    />
  );
}
