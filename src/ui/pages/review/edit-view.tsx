import { type ReactNode, useMemo, useState } from "react";
import { isError } from "../../../core/verdict.ts";
import { LabelEditor } from "../../editor/label-editor.tsx";
import type { Layer } from "../../editor/view/boxes.tsx";
import { unjudgedRows, withLocated } from "../../report/with-located.ts";
import type { ReviewedCaseProps } from "./case-props.ts";
import { useLocatedRows } from "./use-located-rows.ts";

/** The editor on the case's labels, with the run's boxes to look at. */
export function EditView(props: ReviewedCaseProps): ReactNode {
  const { target, row, step, review } = props;
  // Every save changes the labels, and the answer's boxes should not blink with each.
  const { located } = useLocatedRows(props, "actual");
  const { scored, isLabelled, output } = review;
  const verdicts = useMemo(
    () => (isLabelled ? scored.verdicts : unjudgedRows(output)),
    [isLabelled, scored, output],
  );
  // Taken once for each row asked for: every save brings new verdicts, and must not move the selection.
  const index = verdicts?.find(({ key }) => key === row)?.expected?.index;
  const [asked, setAsked] = useState({ row, index });
  if (asked.row !== row) setAsked({ row, index });
  const layers = useMemo((): Layer[] => {
    const boxes = (verdicts ?? []).flatMap((verdict) => {
      const { box, page = 1 } = withLocated(verdict, located).actual ?? {};
      return box ? { page, box, isHighlighted: verdict.key === row && isError(verdict) } : [];
    });
    return [{ name: "Predicted", colour: "var(--series-2)", boxes }];
  }, [verdicts, row, located]);
  return (
    <div className="card review-editor">
      <LabelEditor address={target} layers={layers} selectedRow={asked.index} goToDocument={step} />
    </div>
  );
}
