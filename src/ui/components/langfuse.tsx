import type { ReactNode } from "react";
import { api } from "../api/client.ts";
import { useApi } from "../api/query-client.ts";
import { Tick } from "./fields.tsx";
import { ErrorNotice } from "./states.tsx";

interface TickProps {
  /** Undefined leaves it to the config. */
  readonly checked: boolean | undefined;
  readonly onChange: (checked: boolean) => void;
}

export function LangfuseTick({ checked, onChange }: TickProps): ReactNode {
  const { missingKeys = [], enabled = false } = useApi(api.langfuse, {}).data ?? {};
  const hasKeys = missingKeys.length === 0;
  const isTicked = hasKeys && (checked ?? enabled);
  // Opting in fetches the list that every prompt picker shows.
  useApi(api.langfuse.prompts, {}, [], { enabled: isTicked });
  return (
    <Tick
      title={hasKeys ? undefined : `Needs ${missingKeys.join(" and ")}`}
      checked={isTicked}
      disabled={!hasKeys}
      onChange={onChange}
    >
      Send to Langfuse {!hasKeys && <span className="muted">(no keys set)</span>}
    </Tick>
  );
}

/** Langfuse's prompts, and until they are known a button that asks: keys alone contact nobody. */
export function useLangfusePrompts(): { references: readonly string[]; control: ReactNode } {
  const hasKeys = useApi(api.langfuse, {}).data?.missingKeys.length === 0;
  const { data, error, isFetching, refetch } = useApi(api.langfuse.prompts, {}, [], {
    enabled: false,
  });
  const control = hasKeys && !data && (
    <div className="stack">
      <button type="button" disabled={isFetching} onClick={() => refetch()}>
        List Langfuse prompts
      </button>
      <ErrorNotice error={error} />
    </div>
  );
  return { references: data ?? [], control };
}

export function LangfuseDelivery({ runId }: { readonly runId: string }): ReactNode {
  const { data } = useApi(api.runs[":run"].langfuse, { param: { run: runId } }, ["runs"]);
  if (!data) return null;
  if (!data.isWhole) return <p className="notice warn">{data.message}</p>;
  return (
    <span className="badge" title={data.message}>
      In Langfuse
    </span>
  );
}

interface TraceProps {
  readonly runId: string;
  readonly caseId: string;
  readonly repeat: number;
}

export function LangfuseTraceLink({ runId, caseId, repeat }: TraceProps): ReactNode {
  const url = useApi(
    api.runs[":run"].langfuse.cases[":case"],
    { param: { run: runId, case: caseId }, query: { repeat: String(repeat) } },
    ["runs"],
  ).data;
  return (
    url && (
      <a href={url} target="_blank" rel="noreferrer">
        Trace in Langfuse
      </a>
    )
  );
}
