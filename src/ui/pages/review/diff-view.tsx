import type { ReactNode } from "react";
import { messageOf } from "../../../core/input-error.ts";
import type { Pictures } from "../../../report/html/report-data.ts";
import { pageImageUrl, useDocument } from "../../api/cases.ts";
import { LabelEditor } from "../../editor/label-editor.tsx";
import { CaseDiff } from "../../report/case-diff.tsx";
import { RetryNotice } from "../../report/retry-notice.tsx";
import { unjudgedRows } from "../../report/with-located.ts";
import type { ReviewedCaseProps } from "./case-props.ts";
import { RowActions } from "./row-actions.tsx";
import type { CaseTarget } from "./use-label-fix.ts";
import { useLocatedRows } from "./use-located-rows.ts";

function usePictures(
  target: CaseTarget,
  isDocument: boolean,
  isInDataset: boolean,
): { pictures?: Pictures; notice?: ReactNode } {
  const query = useDocument(target, isDocument && isInDataset);
  if (!isDocument) return {};
  if (!isInDataset)
    return { pictures: { reason: "The document is gone, or has changed since the run." } };
  if (query.error && !query.data) {
    const notice = (
      <RetryNotice failures={query.errorUpdateCount} onRetry={() => void query.refetch()}>
        No pages are shown. {messageOf(query.error)}
      </RetryNotice>
    );
    return { notice };
  }
  const pictures = (query.data?.pages ?? []).map((size, index) => ({
    ...size,
    url: pageImageUrl(target, index + 1),
  }));
  return { pictures };
}

export function DiffView(props: ReviewedCaseProps): ReactNode {
  const { definition, target, row, address, review } = props;
  const { scored, isLabelled, isInDataset } = review;
  const { kind, rows, queue } = address.view;
  const { pictures, notice } = usePictures(
    target,
    definition.inputKind === "document",
    isInDataset,
  );
  const located = useLocatedRows(props);
  return (
    <CaseDiff
      key={`${row} ${kind}`}
      definition={definition}
      scored={scored}
      output={review.output}
      pictures={pictures}
      unjudged={isLabelled ? undefined : unjudgedRows(review.output)}
      {...located}
      notice={notice}
      initialRow={row}
      initialKind={rows ?? (queue ? undefined : kind)}
      onKindChange={(chosen) => address.go({ rows: chosen ?? "all" }, true)}
      actionsOf={(verdict) => isInDataset && <RowActions {...props} verdict={verdict} />}
      whenEmpty={
        !isLabelled && (
          <div className="stack unlabelled">
            <p className="notice">
              This case has no verified labels, so it has no score. The pipeline answered:
            </p>
            <pre>{JSON.stringify(review.output, null, 2)}</pre>
          </div>
        )
      }
    >
      {isInDataset && <LabelEditor address={target} inputKind="json" />}
    </CaseDiff>
  );
}
