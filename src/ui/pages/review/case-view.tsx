import { type ReactNode, useState } from "react";
import type { CaseReview } from "../../../server/reports/case-review.ts";
import { api } from "../../api/client.ts";
import { useScores } from "../../api/reports.ts";
import { LangfuseTraceLink } from "../../components/langfuse.tsx";
import { Loaded } from "../../components/states.tsx";
import { Tabs } from "../../components/tabs.tsx";
import { RepeatChoice } from "../../report/case-summary.tsx";
import { ClosedCase } from "../../report/held-out-notice.tsx";
import type { CaseViewProps } from "./case-props.ts";
import { DiffView } from "./diff-view.tsx";
import { EditView } from "./edit-view.tsx";
import { StagesView } from "./stages-view.tsx";
import { useStepKeys } from "./use-step-keys.ts";

export function CaseView(props: CaseViewProps): ReactNode {
  const { definition, target, repeats, repeat, address, step, banner } = props;
  const query = useScores(api.runs[":run"].report.cases[":case"], {
    param: { run: target.runId, case: target.caseId },
    query: { repeat, ...address.comparator },
  });
  const hasEditor = definition.inputKind === "document" && query.data?.isInDataset !== false;
  const tabs = { "": "Diff", ...(hasEditor && { edit: "Edit labels" }), stages: "Stages" };
  const shown = Object.keys(tabs).find((tab) => tab === address.view.tab) ?? "";
  useStepKeys(shown === "edit" ? undefined : step);

  const isStale = query.isPlaceholderData;
  const [isAsked, setAsked] = useState(false);
  const isClosed =
    query.data?.scored.side === "held-out" && address.view.heldOut !== "true" && !isAsked;

  function content(review: CaseReview): ReactNode {
    if (isClosed)
      return (
        <div>
          <ClosedCase onOpen={() => setAsked(true)} />
        </div>
      );
    if (shown === "stages") return <StagesView {...review} />;
    const View = shown === "edit" ? EditView : DiffView;
    return <View {...props} review={review} isStale={isStale} />;
  }
  return (
    <section className="review-case" aria-label={`Case ${target.caseId}`}>
      <header className="strip">
        <h2 className="truncate">{target.caseId}</h2>
        <Tabs
          label="Views of the case"
          tabs={tabs}
          current={shown}
          linkTo={(tab) => address.urlWith({ tab })}
        />
        <LangfuseTraceLink {...target} repeat={repeat} />
        <RepeatChoice
          count={repeats}
          value={repeat}
          onChange={(next) => address.go({ repeat: next })}
        />
        <button type="button" onClick={() => step(-1)}>
          Previous <kbd>K</kbd>
        </button>
        <button type="button" onClick={() => step(1)}>
          Next <kbd>J</kbd>
        </button>
      </header>
      {query.data && !isClosed && banner?.({ ...props, review: query.data, isStale })}
      <div className="review-content" aria-busy={isStale}>
        <Loaded query={query}>{content}</Loaded>
      </div>
    </section>
  );
}
