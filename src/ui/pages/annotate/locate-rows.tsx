import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { LocatedLabel } from "../../../datasets/locate-labels.ts";
import { describeLocated } from "../../../report/located-wording.ts";
import { listSome } from "../../../report/wording.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import { caseApi } from "../../api/cases.ts";
import { send } from "../../api/client.ts";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice } from "../../components/states.tsx";

/** Gives boxes to the labels' rows that have none, one case after another while the page is open. */
export function LocateRows({ dataset }: { readonly dataset: DatasetDetail }): ReactNode {
  const wanted = dataset.cases.filter(({ rows }) => rows);
  const [done, setDone] = useState<readonly LocatedLabel[]>([]);
  const isStopped = useRef(false);
  const stop = (): void => {
    isStopped.current = true;
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: it stops only when the page is left
  useEffect(() => stop, []);
  const job = useMutation({
    async mutationFn() {
      isStopped.current = false;
      setDone([]);
      for (const { id } of wanted) {
        if (isStopped.current) return;
        const route = caseApi({ dataset: dataset.name, caseId: id }).label.locate;
        const outcome = await send(route.$post, {});
        setDone((earlier) => [...earlier, outcome]);
      }
    },
  });
  if (dataset.inputKind !== "document" || wanted.length === 0) return null;
  const problems = done.flatMap(({ caseId, problem }) => (problem ? `${caseId}: ${problem}` : []));
  const incomplete = done.flatMap(({ caseId, notFound }) => (notFound.length > 0 ? caseId : []));
  return (
    <>
      <div className="cluster">
        <OnceButton onClick={() => job.mutateAsync()}>Locate rows</OnceButton>
        {job.isPending && (
          <button type="button" onClick={stop}>
            Stop locating
          </button>
        )}
        <span className="muted" aria-live="polite">
          {job.isIdle && "Gives a box to each labelled row that has none. No score changes."}
          {!job.isIdle &&
            done.length < wanted.length &&
            `${done.length} of ${wanted.length} cases done. `}
          {!job.isIdle && !job.isPending && describeLocated(done)}
          {!job.isPending && incomplete.length > 0 && ` See ${listSome(incomplete)}.`}
        </span>
      </div>
      <ErrorNotice error={job.error ?? (problems.length > 0 && `Skipped ${listSome(problems)}`)} />
    </>
  );
}
