import type { ReactNode } from "react";
import type { Report } from "../../../report/build-report.ts";
import { api } from "../../api/client.ts";
import { useScores } from "../../api/reports.ts";
import { SelectField } from "../../components/fields.tsx";
import { Empty } from "../../components/states.tsx";
import { runOptions } from "../../report/run-names.ts";
import { ShareField, SignalResult, useSignalChoice } from "./signal-form.tsx";
import type { BoardAddress } from "./use-board-address.ts";
import { useRunChoices } from "./use-run-choices.ts";

interface SignalTabProps {
  readonly report: Report;
  readonly address: BoardAddress;
}

export function TriageTab({ report, address }: SignalTabProps): ReactNode {
  const { view, comparator, go } = address;
  const runs = useRunChoices(report, address, [view.run]).data ?? [];
  const { run = report.leaderboard.rows[0]?.run.id ?? "", maxError = "0.01" } = view;
  const { signal, field } = useSignalChoice(run, runs, view.signal, (signal) => go({ signal }));
  const query = useScores(
    api.runs[":run"].report.triage,
    { param: { run }, query: { ...comparator, signal, maxError } },
    run !== "" && signal !== "",
  );
  if (run === "") return <Empty title="No finished run to triage yet" />;
  return (
    <>
      <div className="cluster">
        <SelectField
          label="Run"
          options={runOptions(runs)}
          value={run}
          onChange={(id) => go({ run: id, signal: undefined })}
        />
        {field}
        <ShareField
          label="Share that may be wrong"
          value={maxError}
          onChange={(share) => go({ maxError: share })}
        />
      </div>
      <SignalResult signal={signal} query={query} />
    </>
  );
}

export function CascadeTab({ report, address }: SignalTabProps): ReactNode {
  const { view, comparator, go } = address;
  const runs = useRunChoices(report, address, [view.run, view.costly]).data ?? [];
  const ids = [...report.leaderboard.rows.map(({ run }) => run.id), ...runs.map(({ id }) => id)];
  const { costly = ids.find((id) => id !== view.run) ?? "", maxDrop = "0.01" } = view;
  const { run = ids.find((id) => id !== costly) ?? "" } = view;
  const others = runs.filter(({ id }) => id !== costly);
  const { signal, field } = useSignalChoice(run, others, view.signal, (signal) => go({ signal }));
  const query = useScores(
    api.runs[":run"].report.cascade,
    { param: { run }, query: { ...comparator, costly, signal, maxDrop } },
    run !== "" && costly !== "" && signal !== "",
  );
  if (run === "" || costly === "")
    return <Empty title="A cascade needs two runs on this dataset" />;
  return (
    <>
      <div className="cluster">
        <SelectField
          label="Cheap run"
          options={runOptions(runs)}
          value={run}
          onChange={(id) =>
            go({ run: id, costly: id === costly ? run : costly, signal: undefined })
          }
        />
        <SelectField
          label="Costly run"
          options={runOptions(runs.filter(({ id }) => id !== run))}
          value={costly}
          onChange={(id) => go({ run, costly: id })}
        />
        {field}
        <ShareField
          label="Score that may be lost"
          value={maxDrop}
          onChange={(drop) => go({ maxDrop: drop })}
        />
      </div>
      <SignalResult signal={signal} query={query} />
    </>
  );
}
