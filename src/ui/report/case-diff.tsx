import "./case-diff.css";
import { type ReactNode, useState } from "react";
import { groupBy } from "../../core/group-by.ts";
import { outlinesOf } from "../../core/outline.ts";
import type { LocatedCase } from "../../core/place.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import type { EvalDescription } from "../../report/eval-description.ts";
import type { Pictures } from "../../report/html/report-data.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import { kindsOf } from "../../report/verdict-kinds.ts";
import { CaseSummary } from "./case-summary.tsx";
import { CloseUp } from "./close-up.tsx";
import { FieldDiff } from "./field-diff.tsx";
import { PageBoxes } from "./page-boxes.tsx";
import { useRetriedPictures } from "./retry-notice.tsx";
import { type DiffProps, hasSeveralDates, RowDiff } from "./row-diff.tsx";
import { useShown } from "./use-shown.tsx";
import { withLocated } from "./with-located.ts";

const ROWS_AT_FIRST = 400;

type Picked = Pick<Verdict, "key" | "label" | "actual">;

interface CaseDiffProps extends Pick<DiffProps, "actionsOf"> {
  readonly definition: EvalDescription;
  readonly scored: ScoredCase;
  /** The answer, where `scored` does not carry it. */
  readonly output?: unknown;
  readonly pictures?: Pictures | undefined;
  /** Drawn on the pages in place of the verdicts, for a case that has no labels. */
  readonly unjudged?: readonly Verdict[] | undefined;
  /** Boxes for the rows that have none of their own. */
  readonly located?: LocatedCase | undefined;
  /** Says that they are being looked for, or why that failed. */
  readonly locating?: string | undefined;
  /** A verdict's key. The first error is selected by default. */
  readonly initialRow?: string | undefined;
  readonly initialKind?: string | undefined;
  readonly onKindChange?: (kind: string | undefined) => void;
  /** Shown beneath the scores. */
  readonly notice?: ReactNode;
  /** Stands in for the diff of a case that has no verdicts. */
  readonly whenEmpty?: ReactNode;
  /** Shown beneath a JSON case's input. */
  readonly children?: ReactNode;
}

/** A row that has been added to the labels has a new key, and is still the same row of the answer. */
function findAgain(
  verdicts: readonly Verdict[],
  { key, label, actual }: Picked,
): Verdict | undefined {
  return (
    verdicts.find(
      (other) => actual && other.actual?.index === actual.index && other.label === label,
    ) ?? verdicts.find((other) => other.key === key)
  );
}

/** A case's verdicts beside what they are about: the document's pages, or the JSON input. */
export function CaseDiff(props: CaseDiffProps): ReactNode {
  const { definition, scored, pictures, actionsOf, children } = props;
  const all = scored.verdicts ?? [];
  const [wantedKind, setKind] = useState(props.initialKind);
  const kinds = groupBy(all.flatMap(kindsOf), String);
  const kind = wantedKind && kinds.has(wantedKind) ? wantedKind : undefined;
  const [picked, setPicked] = useState<Picked | undefined>(() =>
    all.find(({ key }) => key === props.initialRow),
  );
  const isMatch = (verdict: Verdict): boolean => !kind || kindsOf(verdict).includes(kind);
  const current =
    (picked && findAgain(all, picked)) ?? all.find((one) => isMatch(one) && isError(one));
  // The selection is held, and shown under any filter, so that a change of the labels cannot move it.
  if (current && current.key !== picked?.key) setPicked(current);
  const matching = all.filter((verdict) => verdict === current || isMatch(verdict));
  const reach = current ? matching.indexOf(current) + 1 : 0;
  const [verdicts, more] = useShown(matching, Math.max(ROWS_AT_FIRST, reach));
  const selected = current?.key;
  const onSelect = (key: string): void => setPicked(all.find((verdict) => verdict.key === key));

  function chooseKind(chosen: string | undefined): void {
    setKind(chosen);
    if (chosen && current && !kindsOf(current).includes(chosen)) setPicked(undefined);
    props.onKindChange?.(chosen);
  }

  const { addressOf, onError, notice } = useRetriedPictures();
  const pages =
    pictures && !("reason" in pictures)
      ? pictures.map((picture) => ({ ...picture, url: addressOf(picture.url) }))
      : undefined;
  const placed = (props.unjudged ?? verdicts).map((verdict) => withLocated(verdict, props.located));
  const { expected, actual } = placed.find(({ key }) => key === selected) ?? {};
  const { box, page = 1 } = [expected, actual].find((at) => at?.box) ?? {};
  const printed = pages?.[page - 1];
  const isDocument = definition.inputKind === "document";
  return (
    <div className="case-diff">
      {pages && (
        <PageBoxes
          onError={onError}
          notice={notice}
          pages={pages}
          verdicts={placed}
          locating={props.locating}
          outlines={outlinesOf(props.output ?? scored.data?.output)}
          selected={selected}
          onSelect={onSelect}
        />
      )}
      {!isDocument && (
        <section className="card stack case-input" aria-label="Input">
          <h3>Input</h3>
          <pre>{JSON.stringify(scored.data?.input, null, 2)}</pre>
          {children}
        </section>
      )}
      <section className="card pane" aria-label="Diff">
        <header className="stack">
          <CaseSummary definition={definition} scored={scored} />
          {props.notice}
          {pictures && "reason" in pictures && (
            <p className="muted small">No pages are shown. {pictures.reason}</p>
          )}
          {all.length > 1 && kinds.size > 0 && (
            <fieldset className="cluster kinds" aria-label="Show rows">
              <button type="button" aria-pressed={!kind} onClick={() => chooseKind(undefined)}>
                all rows {all.length}
              </button>
              {[...kinds].map(([name, { length }]) => (
                <button
                  key={name}
                  type="button"
                  aria-pressed={name === kind}
                  onClick={() => chooseKind(name)}
                >
                  {name === "error" ? "errors" : name} {length}
                </button>
              ))}
            </fieldset>
          )}
        </header>
        <div className="pane-body">
          {all.length === 0 ? (
            props.whenEmpty || <p className="state muted">There is nothing to compare.</p>
          ) : isDocument ? (
            <RowDiff
              showsDates={hasSeveralDates(all)}
              verdicts={verdicts}
              selected={selected}
              onSelect={onSelect}
              actionsOf={actionsOf}
            />
          ) : (
            <FieldDiff verdicts={verdicts} actionsOf={actionsOf} />
          )}
          {more}
        </div>
        {isDocument && (
          <footer className="cluster muted small">
            <span className="expected">the label</span>
            <span className="actual">what the pipeline read</span>
            <span>≈ read differently, and accepted</span>
          </footer>
        )}
      </section>
      {box && printed && <CloseUp page={printed} box={box} onError={() => onError(page)} />}
    </div>
  );
}
