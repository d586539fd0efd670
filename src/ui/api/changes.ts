import type { ChangeOutcome } from "../../manage/change.ts";
import { api, send } from "./client.ts";

/** What is deleted or renamed. */
export type Subject =
  { readonly runIds: readonly string[] } | { readonly dataset: string; readonly caseId?: string };

type Options = { readonly dryRun?: "true" };

export function deleteSubject(
  subject: Subject,
  query: Options = {},
): Promise<ChangeOutcome<{ readonly runs?: readonly string[] }>> {
  if ("runIds" in subject)
    return send(api.runs[":run"].$delete, { param: { run: subject.runIds.join() }, query });
  const { dataset, caseId } = subject;
  const route = api.datasets[":dataset"];
  return caseId === undefined
    ? send(route.$delete, { param: { dataset }, query })
    : send(route.cases[":case"].$delete, { param: { dataset, case: caseId }, query });
}

export function renameSubject(
  subject: Subject,
  name: string,
  query: Options = {},
): Promise<ChangeOutcome> {
  const request = { json: { name }, query };
  return "runIds" in subject
    ? send(api.runs[":run"].rename.$post, { ...request, param: { run: subject.runIds.join() } })
    : send(api.datasets[":dataset"].rename.$post, { ...request, param: subject });
}
