import "./annotate.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { DEFAULT_EVAL } from "../../../core/registry.ts";
import type { DraftedLabel } from "../../../datasets/draft-case.ts";
import { count } from "../../../report/wording.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import type { RunRequestBody } from "../../../server/run-request.ts";
import type { CaseAddress } from "../../api/cases.ts";
import { api, send } from "../../api/client.ts";
import { useStrategies } from "../../api/datasets.ts";
import { refresh, useApi } from "../../api/query-client.ts";
import { ActivityLine } from "../../components/activity-line.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { type Option, Select } from "../../components/fields.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { SendingNotice } from "../../components/sending-notice.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import type { Draft } from "../../editor/model/draft.ts";
import type { Dispatch } from "../../editor/model/reduce-editor.ts";
import { Warnings } from "../../report/warnings.tsx";

const STORAGE_KEY = "recbench-prelabel-strategy";

/** The choice is remembered from one document to the next. It is empty while none is ready. */
function useStrategyChoice(evalId: string): [string, ReactNode] {
  const strategies = useStrategies(evalId).data ?? [];
  const [wanted, setWanted] = useState(() => localStorage.getItem(STORAGE_KEY));
  const ready = strategies.filter((strategy) => strategy.ready);
  const unready = strategies
    .filter((strategy) => !strategy.ready)
    .map(
      ({ id, missingKeys }): Option => [
        id,
        `${id} (needs ${missingKeys.join(", ") || "options"})`,
        true,
      ],
    );
  // Until the user chooses, nothing is sent anywhere.
  const chosen = (
    ready.find(({ id }) => id === wanted) ??
    ready.find(({ family }) => family === "local") ??
    ready[0]
  )?.id;
  const picker = (
    <Select
      className="strategy-picker"
      aria-label="Strategy to pre-label with"
      options={[...ready.map(({ id }) => id), ...unready]}
      value={chosen ?? ""}
      onChange={(id) => {
        setWanted(id);
        localStorage.setItem(STORAGE_KEY, id);
      }}
    />
  );
  return [chosen ?? "", picker];
}

export function PrelabelAll({ dataset }: { readonly dataset: DatasetDetail }): ReactNode {
  const route = api.datasets[":dataset"].prelabel;
  const param = { dataset: dataset.name };
  const evalId = dataset.evals[0] ?? DEFAULT_EVAL;
  const [strategy, picker] = useStrategyChoice(evalId);
  const job = useApi(route, { param }, ["datasets"]).data;
  const control = useMutation({
    mutationFn: (action: "start" | "stop") =>
      action === "stop"
        ? send(route.$delete, { param })
        : send(route.$post, { param, json: { strategy, eval: evalId } }),
    onSuccess: () => refresh("datasets"),
  });
  const unlabelled = dataset.cases.filter(({ status }) => status === "unlabelled").length;
  const preview = useQuery({
    // An estimate reads every document, so it is not made again for each label that is saved.
    queryKey: ["prelabel", param, evalId, strategy, unlabelled],
    queryFn: () => send(route.estimate.$get, { param, query: { strategy, eval: evalId } }),
    meta: { sources: ["prompts"] },
    enabled: strategy !== "" && unlabelled > 0 && job !== undefined && !job?.isRunning,
  });
  const warnings = <Warnings warnings={job?.warnings ?? []} />;
  if (unlabelled === 0 && !job?.isRunning) return warnings;
  return (
    <section className="card stack" aria-label="Pre-labelling">
      {job?.isRunning ? (
        <div className="cluster">
          <span className="spinner" />
          <span className="spacer" role="status">
            Pre-labelling with {job.strategy}: {job.done} of {job.total}
          </span>
          <progress aria-label="Pre-labelled" value={job.done} max={job.total} />
          <OnceButton onClick={() => control.mutateAsync("stop")}>Stop</OnceButton>
        </div>
      ) : (
        <div className="cluster">
          <span className="spacer">
            {count(unlabelled, "case")} without labels. A strategy can make drafts for you to
            correct.
          </span>
          {picker}
          <OnceButton disabled={!preview.isSuccess} onClick={() => control.mutateAsync("start")}>
            Pre-label all
          </OnceButton>
        </div>
      )}
      {job?.isRunning ? (
        <ActivityLine of={(activity) => activity.dataset === dataset.name} />
      ) : (
        strategy && <SendingNotice query={preview} />
      )}
      <ErrorNotice error={control.error} />
      {job?.failures.slice(0, 10).map(({ caseId, message }) => (
        <ErrorNotice key={caseId} error={`${caseId}: ${message}`} />
      ))}
      {warnings}
    </section>
  );
}

interface PrelabelOneProps {
  readonly address: Extract<CaseAddress, { readonly dataset: string }>;
  readonly draft: Draft;
  readonly dispatch: Dispatch;
}

/** The answer may come late, so it replaces rows only when the user says so. */
export function PrelabelOne({ address, draft, dispatch }: PrelabelOneProps): ReactNode {
  const [strategy, picker] = useStrategyChoice(DEFAULT_EVAL);
  const { dataset, caseId } = address;
  const json: RunRequestBody = {
    dataset,
    cases: [caseId],
    strategies: [strategy],
    includeUnlabelled: true,
  };
  const preview = useQuery({
    queryKey: ["estimate", json],
    queryFn: ({ signal }) => send(api.runs.estimate.$post, { json }, { signal }),
    meta: { sources: ["prompts"] },
    enabled: strategy !== "",
  });
  const drafting = useMutation({
    mutationFn: () =>
      send(api.datasets[":dataset"].cases[":case"].prelabel.$post, {
        param: { dataset, case: caseId },
        json: { strategy },
      }),
  });
  const { data: seed, error, isPending, reset } = drafting;
  const [warnings, setWarnings] = useState<readonly string[]>([]);

  function apply({ expectedOutput, metadata, warnings }: DraftedLabel): void {
    const output = { ...draft.loaded, facts: undefined, ...(expectedOutput as object) };
    // Whoever wrote the rows that go did not write these.
    const described = { ...draft.metadata, labelledBy: undefined, ...metadata };
    dispatch({ type: "replace", label: { expectedOutput: output, metadata: described } });
    setWarnings(warnings);
    reset();
  }
  const applyIfEmpty = useEffectEvent(
    (label: DraftedLabel) => draft.items.length === 0 && apply(label),
  );
  useEffect(() => {
    if (seed) applyIfEmpty(seed);
  }, [seed]);

  return (
    <>
      {picker}
      <OnceButton
        disabled={preview.isPending}
        onMouseDown={(event) => event.preventDefault()}
        onClick={drafting.mutateAsync}
      >
        {isPending && <span className="spinner" />}Pre-label
      </OnceButton>
      {!isPending && preview.data?.destinations[0] && (
        <div className="prelabel-notice small">
          <strong>Pre-label:</strong>
          <SendingNotice query={preview} />
        </div>
      )}
      {isPending && (
        <div className="card floating-activity">
          <ActivityLine
            of={(activity) => activity.dataset === dataset && activity.caseId === caseId}
          />
        </div>
      )}
      {error && (
        <Dialog title="Pre-labelling failed" onClose={reset}>
          <ErrorNotice error={error} />
        </Dialog>
      )}
      {warnings.length > 0 && (
        <Dialog title="Check this draft" onClose={() => setWarnings([])}>
          <Warnings warnings={warnings} />
        </Dialog>
      )}
      {seed && draft.items.length > 0 && (
        <Dialog title="Replace the rows?" onClose={reset}>
          <p>
            This document has {count(draft.items.length, "row")}. The draft by{" "}
            {seed.metadata.seededBy} would take their place, and you can undo that.
          </p>
          <div className="cluster">
            <OnceButton className="primary" onClick={() => apply(seed)}>
              Replace
            </OnceButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
