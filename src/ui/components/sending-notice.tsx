import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { count, formatCost } from "../../report/wording.ts";
import type { RunPreview } from "../../server/run-preview.ts";
import { ErrorNotice } from "./states.tsx";

function about(costUsd: number | null): string {
  return costUsd === null ? "at an unknown price" : `for about ${formatCost(costUsd)}`;
}

function describe(preview: RunPreview): string[] {
  const { inputKind, cases, skipped, destinations, costUsd, isLocal, missingKeys } = preview;
  const noun = inputKind === "document" ? "document" : "case";
  const sent = destinations.map((to) => {
    const model = to.service.slice(to.service.indexOf("/") + 1);
    const provider = to.provider?.replace(/^The /, "the ");
    const name = provider ? `${provider} (${model})` : `your pipeline "${to.service}"`;
    return `${count(to.cases, noun)} will go to ${name}, ${about(to.costUsd)}.`;
  });
  const unsent = isLocal ? "Nothing leaves this machine." : "No paid call is planned.";
  return [
    ...(sent.length > 0 ? sent : [`${count(cases, noun)}. ${unsent}`]),
    ...preview.routes,
    sent.length > 1 &&
      (costUsd === null ? "The total is unknown." : `In all, about ${formatCost(costUsd)}.`),
    skipped > 0 && `Left out: ${count(skipped, noun)} without verified labels.`,
    missingKeys.length > 0 &&
      `First set ${missingKeys.join(" and ")} in the workspace's .env file.`,
  ].filter((line) => line !== false);
}

/** Says, before anything is sent, how much goes to whom and at what cost. */
export function SendingNotice({
  query,
}: {
  readonly query: UseQueryResult<RunPreview>;
}): ReactNode {
  const { data, error } = query;
  if (error) return <ErrorNotice error={error} />;
  const isSent = data !== undefined && data.destinations.length > 0;
  return (
    <section
      className={isSent ? "notice info" : "muted"}
      aria-label="What will be sent"
      aria-live="polite"
    >
      {(data ? describe(data) : ["Working out what would be sent…"]).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </section>
  );
}
