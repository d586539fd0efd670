import { useMutation } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { useState } from "react";
import { asDraft, isVerified, type Label, type RevisedLabel } from "../../../core/label.ts";
import { lacksRows } from "../../../lab/label-faults.ts";
import {
  confirmationOf,
  confirmedLabels,
  type SuspectLabel,
} from "../../../report/suspect-labels.ts";
import type { LabelFix } from "../../../server/reports/case-review.ts";
import { fetchCaseLabel, saveCaseLabel } from "../../api/cases.ts";
import { api, hasStatus, send } from "../../api/client.ts";
import { refresh } from "../../api/query-client.ts";
import { keep, keptUnder } from "../../api/tab-storage.ts";

export interface CaseTarget {
  readonly runId: string;
  readonly caseId: string;
}

const { fix: fixRoute } = api.runs[":run"].report.cases[":case"];

type FixQuery = InferRequestType<typeof fixRoute.$get>["query"];

/** The last change, with what it takes to undo it. */
interface Done {
  readonly message: string;
  readonly undo?: {
    readonly target: CaseTarget;
    readonly documentHash: string | undefined;
    readonly before: Label;
    readonly after: RevisedLabel;
  };
}

export interface LabelFixer {
  readonly error: unknown;
  readonly message: string | undefined;
  readonly undo: (() => Promise<void>) | undefined;
  dismiss(): void;
  /** Makes the label agree with the pipeline. `query` names the verdict and the comparator. */
  accept(target: CaseTarget, query: FixQuery, label: string): Promise<void>;
  /** Records that a suspect label is right, which takes it off the queue. */
  confirm(target: CaseTarget, suspect: SuspectLabel): Promise<void>;
}

const STORAGE_KEY = "recbench-last-fix";

async function save(
  target: CaseTarget,
  { label, revision, fixed }: LabelFix,
  by: string,
  message: string,
): Promise<Done> {
  const isEmptied = lacksRows(fixed) && !lacksRows(label) && isVerified(fixed);
  const { documentHash } = await fetchCaseLabel(target);
  const after = await saveCaseLabel(
    target,
    isEmptied ? asDraft(fixed) : fixed,
    { label, revision },
    { by },
  );
  const remark = isEmptied ? " It has no rows left, so it is a draft until you verify it." : "";
  return { message: message + remark, undo: { target, documentHash, before: label, after } };
}

/** Merged like any edit, so that it takes back this change and none that came after it. */
async function undoFix(undo: NonNullable<Done["undo"]>): Promise<Done> {
  const { target, documentHash, before, after } = undo;
  const by = "Undo in Review";
  await saveCaseLabel(target, before, after, { by, documentHash }).catch((error: unknown) => {
    if (!hasStatus(error, 409)) throw error;
    throw new Error(
      `That has been changed again since. Restore a version from the History of ${target.caseId}.`,
    );
  });
  return { message: `Undone: ${target.caseId} has its earlier labels again.` };
}

/** One-click changes of labels. The last can be undone from any document or run, and after a reload. */
export function useLabelFix(): LabelFixer {
  const [done, setDone] = useState(() => keptUnder<Done>(STORAGE_KEY).at(0));
  const { mutateAsync, error, reset } = useMutation({
    mutationFn: async (work: () => Promise<Done>) => remember(await work()),
    // The buttons stay disabled until the page shows the new labels.
    onSettled: () => refresh("datasets"),
  });

  function remember(last: Done | undefined): void {
    keep(STORAGE_KEY, last?.undo && last);
    setDone(last);
  }

  // A failure is shown as `error`.
  const perform = (work: () => Promise<Done>): Promise<void> => mutateAsync(work).catch(() => {});
  const undo = done?.undo;
  return {
    dismiss: () => (error ? reset() : remember(undefined)),
    error,
    message: done?.message,
    // Beside a failure, it would seem to undo what has just failed.
    undo: undo && !error ? () => perform(() => undoFix(undo)) : undefined,
    accept: (target, query, label) =>
      perform(async () => {
        const param = { run: target.runId, case: target.caseId };
        const fix = await send(fixRoute.$get, { param, query });
        const what = query.field ? `the ${query.field} of ${label}` : label;
        const by = `Review, taking the answer of run ${target.runId}`;
        return save(target, fix, by, `Fixed ${what} in ${target.caseId}. Every run is rescored.`);
      }),
    confirm: (target, suspect) =>
      perform(async () => {
        const { label, revision } = await fetchCaseLabel(target);
        const confirmed = [...confirmedLabels(label.metadata), confirmationOf(suspect)];
        const fixed = { ...label, metadata: { ...label.metadata, confirmedLabels: confirmed } };
        const by = "Review, keeping a suspect label";
        return save(
          target,
          { label, revision, fixed },
          by,
          `Kept ${suspect.label} in ${target.caseId}.`,
        );
      }),
  };
}
