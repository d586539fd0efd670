import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { formatCost } from "../../../report/wording.ts";
import type { RunDetail } from "../../../server/run-detail.ts";
import type { RunProgress } from "../../../server/server-events.ts";
import type { RunSummary } from "../../../store/run-format.ts";
import { api, send } from "../../api/client.ts";
import { ActivityLine } from "../../components/activity-line.tsx";
import { LangfuseDelivery } from "../../components/langfuse.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { readAmount } from "./amounts.ts";

export function costOf({ costUsd, hasUnknownCost }: RunProgress): string {
  return formatCost(hasUnknownCost ? null : costUsd, costUsd);
}

interface RunState {
  readonly run: RunSummary;
  readonly progress: RunProgress;
}

/** Green means that every case has its answer. */
function badgeOf({ run, progress: { done, total, failed } }: RunState): [string, string] {
  const failures = failed > 0 ? `, ${failed} failed` : "";
  const share = total > 1 ? ` ${done}/${total}` : "";
  if (run.status === "running") return [failed > 0 ? "warn" : "info", `Running${share}${failures}`];
  if (run.status === "incomplete") return ["warn", `Stopped${share}${failures}`];
  if (run.status === "interrupted") return ["warn", `Interrupted${share}${failures}`];
  if (failed === 0) return ["good", "Complete"];
  return failed === total ? ["bad", "Failed"] : ["warn", `${failed} of ${total} failed`];
}

export function RunBadge(state: RunState): ReactNode {
  const [tone, label] = badgeOf(state);
  return (
    <span className={`badge ${tone}`} title={state.run.stopReason}>
      {label}
    </span>
  );
}

/** What is holding up a run, or one of its cases. */
export function RunActivity({
  detail,
  caseId,
}: {
  readonly detail: RunDetail;
  readonly caseId?: string;
}): ReactNode {
  return (
    <ActivityLine
      of={(activity) =>
        activity.runId === detail.run.id && (caseId === undefined || activity.caseId === caseId)
      }
      advice="You can cancel now and resume later."
    />
  );
}

export function RunControls({ detail }: { readonly detail: RunDetail }): ReactNode {
  const { run, canCancel, canResume } = detail;
  const [budget, setBudget] = useState("");
  const control = useMutation({
    async mutationFn(action: "cancel" | "resume") {
      const param = { run: run.id };
      if (action === "cancel") return send(api.runs[":run"].cancel.$post, { param });
      const { value: maxCostUsd, problem } = readAmount("maxCostUsd", budget);
      if (problem) throw new Error(problem);
      return send(api.runs[":run"].resume.$post, { param, json: { maxCostUsd } });
    },
  });
  const { reset } = control;
  // A refusal such as "still running" is untrue once the run has ended.
  useEffect(() => {
    if (run.status !== "running") reset();
  }, [run.status, reset]);
  return (
    <>
      {canCancel && <OnceButton onClick={() => control.mutateAsync("cancel")}>Cancel</OnceButton>}
      {canResume && (
        <span className="resume">
          {run.family !== "local" && (
            <input
              inputMode="decimal"
              aria-label="Budget for the cases that are left, USD"
              placeholder="Budget, USD"
              value={budget}
              onChange={({ target }) => setBudget(target.value)}
            />
          )}
          <OnceButton onClick={() => control.mutateAsync("resume")}>Resume</OnceButton>
        </span>
      )}
      <ErrorNotice error={control.error} />
      <LangfuseDelivery runId={run.id} />
    </>
  );
}
