import { type ReactNode, useState } from "react";
import { ROW_FIELDS } from "../../../lab/result-row.ts";
import { Field, TextField, Tick } from "../../components/fields.tsx";
import { Empty } from "../../components/states.tsx";
import { type Fields, type Item, textOf } from "../model/draft.ts";
import { currentItem, type EditorState } from "../model/editor-state.ts";
import { type Dispatch, SHARED_FIELDS } from "../model/reduce-editor.ts";
import { DateInput } from "./date-input.tsx";
import { DocumentDetails } from "./document-details.tsx";
import { ItemTable } from "./item-table.tsx";

const SPARE_LINES = 15;
const LEAST_LINE_HEIGHT = 27;

const DETAILS = {
  parameters: { specimen: "Specimen" },
  facts: { specimen: "Specimen", name: "Name", value: "Value" },
} as const;

/** The fields that are needed too seldom to get a column. */
function Details({
  item,
  selected,
  dispatch,
}: {
  readonly item: Item;
  readonly selected: number;
  readonly dispatch: Dispatch;
}): ReactNode {
  const edit = (changes: Fields): void => dispatch({ type: "edit", id: item.id, changes });
  const endTyping = (): void => dispatch({ type: "end-typing" });
  const unscored: unknown[] = Array.isArray(item.fields.unscored) ? item.fields.unscored : [];

  const caption = (key: string, label: string): string =>
    selected > 1 && SHARED_FIELDS.includes(key) ? `${label} of ${selected} rows` : label;

  function markUnclear(field: string, isUnclear: boolean): void {
    const fields = ROW_FIELDS.filter((other) =>
      other === field ? isUnclear : unscored.includes(other),
    );
    edit({ unscored: fields.length > 0 ? fields : undefined });
    endTyping();
  }

  return (
    <div className="item-details">
      {item.list === "parameters" && (
        <TextField
          label={caption("page", "Page")}
          type="number"
          name="page"
          onBlur={endTyping}
          min={1}
          value={textOf(item, "page")}
          onChange={(page) =>
            edit({ page: Number(page) >= 1 ? Math.floor(Number(page)) : undefined })
          }
        />
      )}
      <Field label={caption("date", "Date")}>
        <DateInput
          name="date"
          placeholder="YYYY-MM-DD"
          value={textOf(item, "date")}
          onBlur={endTyping}
          onChange={(date) => edit({ date })}
        />
      </Field>
      {Object.entries(DETAILS[item.list]).map(([key, label]) => (
        <TextField
          key={key}
          label={caption(key, label)}
          name={key}
          autoComplete="off"
          value={textOf(item, key)}
          onBlur={endTyping}
          onChange={(text) => edit({ [key]: text })}
        />
      ))}
      {item.list === "parameters" && (
        <fieldset
          className="cluster small"
          aria-label="Fields that are unclear in print, and so not scored"
        >
          <span className="muted">Unclear in print:</span>
          {ROW_FIELDS.map((field) => (
            <Tick
              key={field}
              checked={unscored.includes(field)}
              onChange={(isUnclear) => markUnclear(field, isUnclear)}
            >
              {field}
            </Tick>
          ))}
        </fieldset>
      )}
    </div>
  );
}

function lineAtTop({ scrollTop, scrollHeight }: HTMLElement, lineCount: number): number {
  return Math.floor((scrollTop / scrollHeight) * lineCount);
}

interface PanelProps {
  readonly state: EditorState;
  readonly dispatch: Dispatch;
  /** The keyboard works on the active one, where a page shows several. */
  readonly isActive?: boolean;
  /** Shows the language, kind and tags while no row is selected. */
  readonly describesDocument?: boolean;
}

export function ItemPanel({
  state,
  dispatch,
  isActive = true,
  describesDocument,
}: PanelProps): ReactNode {
  const { items } = state.draft;
  const [topLine, setTopLine] = useState(0);
  const from = Math.min(topLine, items.length) - SPARE_LINES;
  const to = topLine + Math.ceil(innerHeight / LEAST_LINE_HEIGHT) + SPARE_LINES;
  const current = isActive ? currentItem(state) : undefined;
  return (
    <div className="item-panel" data-active={isActive || undefined}>
      <div
        className="item-lists"
        onScroll={({ currentTarget }) => setTopLine(lineAtTop(currentTarget, items.length))}
      >
        {items.length === 0 && (
          <Empty title="No rows">
            <p>
              Drag a box around a result on the page, and its row is filled from the text under it.
            </p>
          </Empty>
        )}
        {(["parameters", "facts"] as const).map((list) => (
          <ItemTable
            key={list}
            list={list}
            items={items}
            selection={state.selection}
            from={from}
            to={to}
            dispatch={dispatch}
          />
        ))}
      </div>
      {current && <Details item={current} selected={state.selection.length} dispatch={dispatch} />}
      {!current && describesDocument && (
        <DocumentDetails metadata={state.draft.metadata} dispatch={dispatch} />
      )}
    </div>
  );
}
