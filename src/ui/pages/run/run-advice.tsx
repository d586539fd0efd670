import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { count } from "../../../report/wording.ts";
import type { RunDetail } from "../../../server/run-detail.ts";
import { api, send } from "../../api/client.ts";
import { SendingNotice } from "../../components/sending-notice.tsx";

function nextSteps({ run, progress, cases, canResume }: RunDetail): string[] {
  const { done, total, failed, retriable } = progress;
  const noun = run.repeats > 1 ? "answer" : "case";
  const kinds = new Set(cases.map(({ job }) => job?.error?.kind));
  const left = total - done + retriable;
  const kept = failed - retriable;
  const resume = `Resume to run the ${count(left, noun)} still to do.`;
  const first = kinds.has("key")
    ? "Correct the key in the workspace's .env file, then press"
    : kinds.has("quota") || retriable > 0
      ? "Once the service answers again, press"
      : "Press";
  return [
    run.status === "interrupted" && "The program that ran it has ended.",
    canResume && left > 0 && `${first} ${resume}`,
    kinds.has("key") && "A key that was set where the server was started wins over that file.",
    kept > 0 &&
      `${count(kept, noun)} failed through the strategy or the input, which stays in the score and is not tried again. Mend the cause, then start a new run.`,
  ].filter((step) => step !== false);
}

interface RunAdviceProps {
  readonly detail: RunDetail;
  /** A message that stands beside it already. */
  readonly shown?: string | undefined;
}

/** Why a run is not whole, and what to do next. */
export function RunAdvice({ detail, shown }: RunAdviceProps): ReactNode {
  const { id, status, stopReason, family, finishedAt } = detail.run;
  const isPaid = detail.canResume && family !== "local";
  const preview = useQuery({
    // An estimate reads every document, so it is made again only when the run has ended again.
    queryKey: ["resume", id, finishedAt, detail.progress.done],
    queryFn: ({ signal }) =>
      send(api.runs[":run"].resume.estimate.$get, { param: { run: id } }, { signal }),
    meta: { sources: ["prompts"] },
    enabled: isPaid,
  });
  const lines = [...(stopReason && stopReason !== shown ? [stopReason] : []), ...nextSteps(detail)];
  if (status === "running" || lines.length === 0) return null;
  return (
    <>
      <p className="notice warn">{lines.join(" ")}</p>
      {isPaid && <SendingNotice query={preview} />}
    </>
  );
}
