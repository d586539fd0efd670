import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { count, formatCost, formatInterval, formatScore } from "../../../report/wording.ts";
import type { PastRun } from "../../../server/reports/run-history.ts";
import type { Changes } from "../../components/change-dialog.tsx";
import { RowAction } from "../../components/row-action.tsx";
import { RunName } from "../../report/panel.tsx";
import { CostCaveats, ScoreCaveats } from "../../report/run-caveats.tsx";
import type { BoardAddress } from "./use-board-address.ts";

const TONES = { running: "info", complete: "", incomplete: "warn", interrupted: "warn" } as const;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export interface Ticks {
  has(runId: string): boolean;
  toggle(runId: string): void;
}

interface RowProps {
  readonly address: BoardAddress;
  readonly ticks: Ticks;
  readonly rename: Changes["rename"];
  readonly onDelete: (runIds: readonly string[]) => void;
}

function formatTime(time: string): string {
  return Number.isNaN(Date.parse(time)) ? time : TIME.format(Date.parse(time));
}

function Statuses({ runs }: { readonly runs: readonly PastRun[] }): ReactNode {
  const badges = runs.map(({ status, failed }): [string, string] =>
    status === "complete" && failed ? ["with failures", "bad"] : [status, TONES[status]],
  );
  return [...new Map(badges)].map(([text, tone]) => (
    <span key={text} className={`badge ${tone}`}>
      {text}
    </span>
  ));
}

export function RunRow({
  run,
  address,
  ticks,
  rename,
  onDelete,
}: RowProps & { readonly run: PastRun }): ReactNode {
  const { id, name, label, strategy, score, totals, problem } = run;
  return (
    <tr className={run.experiment && "member"}>
      <th scope="row">
        <span className="check">
          <input
            type="checkbox"
            aria-label={`Tick ${name ?? id}`}
            checked={ticks.has(id)}
            onChange={() => ticks.toggle(id)}
          />
          <RunName
            label={
              <Link to={address.reviewUrl(id)} title={id}>
                {label}
              </Link>
            }
            model={name && name !== strategy ? strategy : undefined}
          />
        </span>
      </th>
      <td className="wrapping">{run.model}</td>
      <td className="muted">{formatTime(run.createdAt)}</td>
      <td>
        <Statuses runs={[run]} />
      </td>
      {problem ? (
        <td colSpan={4} className="alarming wrapping">
          {problem}
        </td>
      ) : (
        <>
          <td className="number">
            {formatScore(score?.mean)}
            {totals && <ScoreCaveats {...totals} />}
          </td>
          <td className="number muted">{score && formatInterval(score)}</td>
          <td className="number">{run.caseCount}</td>
          <td className="number">
            {totals && formatCost(totals.cost.perCaseUsd, totals.cost.knownPerCaseUsd)}
            {totals && <CostCaveats {...totals} />}
          </td>
        </>
      )}
      <td className="row-actions">
        <RowAction verb="Rename" of={label} onClick={() => rename({ runIds: [id] }, name ?? "")} />
        <RowAction verb="Delete" of={label} onClick={() => onDelete([id])} />
      </td>
    </tr>
  );
}

interface ExperimentRowsProps extends RowProps {
  readonly experiment: NonNullable<PastRun["experiment"]>;
  readonly runs: readonly PastRun[];
}

export function ExperimentRows({ experiment, runs, ...rest }: ExperimentRowsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const configurations = new Set(runs.map((run) => run.experiment?.label)).size;
  return (
    <>
      <tr>
        <th scope="row">
          <button
            type="button"
            className="quiet disclosure"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <span aria-hidden>{isOpen ? "▾" : "▸"}</span> Experiment {experiment.id}
          </button>
          <span className="muted small">{`${count(runs.length, "run")} of ${count(configurations, "configuration")}`}</span>
        </th>
        <td className="wrapping">
          {[...new Set(runs.flatMap(({ model }) => model || []))].join(", ")}
        </td>
        <td className="muted">{formatTime(runs.at(-1)?.createdAt ?? "")}</td>
        <td>
          <Statuses runs={runs} />
        </td>
        <td colSpan={4} className="number">
          <Link
            to={rest.address.urlWith({
              tab: undefined,
              runs: undefined,
              experiment: experiment.execution,
            })}
          >
            Rank its configurations
          </Link>
        </td>
        <td className="row-actions">
          <RowAction
            verb="Delete"
            of={`the runs of ${experiment.id}`}
            onClick={() => rest.onDelete(runs.map(({ id }) => id))}
          />
        </td>
      </tr>
      {isOpen && runs.map((run) => <RunRow key={run.id} run={run} {...rest} />)}
    </>
  );
}
