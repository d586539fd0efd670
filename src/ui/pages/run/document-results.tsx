import { type CSSProperties, type ReactNode, useState } from "react";
import { alignRows } from "../../../core/align-rows.ts";
import { outlinesOf } from "../../../core/outline.ts";
import { isLocated } from "../../../core/place.ts";
import type { CaseAddress } from "../../api/cases.ts";
import { locatingNote } from "../../api/located.ts";
import { Tick } from "../../components/fields.tsx";
import { Editor } from "../../editor/editor.tsx";
import { type Draft, pageOf, toDraft } from "../../editor/model/draft.ts";
import type { Layer } from "../../editor/view/boxes.tsx";
import { ItemPanel } from "../../editor/view/item-panel.tsx";
import { seriesColour } from "../../report/panel.tsx";
import { LOCATED_NOTE } from "../../report/place-on-page.ts";
import { type Outcome, OutputSummary } from "./output-summary.tsx";
import { DraftNotice, SaveDraft } from "./save-draft.tsx";
import { NO_CORRECTION, useCorrections } from "./use-corrections.ts";
import { useLocated } from "./use-located.ts";

interface DocumentResultsProps {
  readonly address: CaseAddress;
  readonly outcomes: readonly Outcome[];
  readonly goToDocument: (by: 1 | -1) => void;
}

function boxesOf({ items }: Draft): Layer["boxes"] {
  return items.flatMap((item) =>
    item.fields.bbox ? [{ page: pageOf(item), box: item.fields.bbox }] : [],
  );
}

/** A table and a layer of boxes for each strategy. The table last touched is the one being edited. */
export function DocumentResults({
  address,
  outcomes,
  goToDocument,
}: DocumentResultsProps): ReactNode {
  const located = useLocated(outcomes);
  const corrections = useCorrections(outcomes, located);
  const [touched, setTouched] = useState<string>();
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const columns = outcomes.map((outcome, index) => ({
    outcome,
    id: outcome.detail.run.id,
    colour: seriesColour(index),
    correction: corrections[index] ?? NO_CORRECTION,
    locating: located[index] && locatingNote(located[index]),
  }));
  const answered = columns.filter(({ correction }) => correction !== NO_CORRECTION);
  const active = answered.find(({ id }) => id === touched) ?? answered[0];
  // Settled at once, so that an answer that comes later does not take over the keyboard.
  if (active && touched === undefined) setTouched(active.id);
  const { state, dispatch } = active?.correction ?? NO_CORRECTION;
  // The editor draws the active strategy's boxes itself.
  const layers = answered
    .filter(({ id }) => !hidden.includes(id))
    .map(({ id, colour, correction, outcome }) => ({
      name: id,
      colour,
      boxes: id === active?.id ? [] : boxesOf(correction.state.draft),
      outlines: outlinesOf(outcome.result?.output),
    }))
    .filter(({ name, outlines }) => name !== active?.id || outlines.length > 0);

  const panel = (
    <div className="result-columns">
      {columns.map((column) => {
        const { outcome, id, colour, correction } = column;
        const { label } = outcome;
        const hasLocated = correction.state.draft.items.some(({ fields }) =>
          isLocated(fields.bbox),
        );
        const note = hasLocated ? `Dotted boxes are ${LOCATED_NOTE}.` : column.locating;
        const activate = (): void => setTouched(id);
        const heading = (
          <Tick
            aria-label={`Show the boxes of ${label}`}
            checked={!hidden.includes(id)}
            onChange={(isShown) =>
              setHidden(isShown ? hidden.filter((other) => other !== id) : [...hidden, id])
            }
          >
            <h2>{label}</h2>
            {column === active && columns.length > 1 && <span className="badge info">Editing</span>}
          </Tick>
        );
        function selectRow(index: number): void {
          activate();
          const { items } = correction.state.draft;
          // Rows may have been added or deleted since the strategy answered.
          const answer = toDraft({ expectedOutput: outcome.result?.draft, metadata: {} }).items;
          const now = alignRows(
            answer.map(({ fields }) => fields),
            items.map(({ fields }) => fields),
          );
          const item = items[now[index]?.index ?? -1];
          if (item) correction.dispatch({ type: "select", id: item.id });
        }
        return (
          <section key={id} aria-label={label} style={{ "--box": colour } as CSSProperties}>
            <OutputSummary
              outcome={outcome}
              heading={heading}
              note={note}
              onSelectRow={selectRow}
            />
            {correction !== NO_CORRECTION && (
              <div onPointerDownCapture={activate} onFocusCapture={activate}>
                <ItemPanel
                  state={correction.state}
                  dispatch={correction.dispatch}
                  isActive={column === active}
                />
              </div>
            )}
          </section>
        );
      })}
    </div>
  );

  return (
    <div className="document-results" data-several={columns.length > 1 || undefined}>
      <Editor
        state={state}
        dispatch={dispatch}
        address={address}
        layers={layers}
        colour={active && !hidden.includes(active.id) ? active.colour : "transparent"}
        panel={panel}
        goToDocument={goToDocument}
        notices={answered.map(({ id, correction }) => (
          <DraftNotice key={id} {...correction} isActive={id === active?.id} />
        ))}
        actions={active && <SaveDraft key={active.id} {...active.correction} />}
      />
    </div>
  );
}
