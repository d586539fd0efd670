import {
  type KeyboardEvent,
  memo,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from "react";
import { FACT_KINDS } from "../../../evals/recognition/fact.ts";
import { type Item, textOf } from "../model/draft.ts";
import type { Dispatch } from "../model/reduce-editor.ts";
import { columnsOf, HEADINGS, hasSeveralDates, tableWidth, widthOf } from "./columns.ts";
import { DateInput } from "./date-input.tsx";

interface LineProps {
  readonly item: Item;
  readonly number: number;
  readonly isSelected: boolean;
  readonly isNearView: boolean;
  readonly showsDate: boolean;
  readonly dispatch: Dispatch;
}

/** Up and Down go through a column, as in a spreadsheet. */
function moveInColumn(event: KeyboardEvent<HTMLInputElement>): void {
  const line = event.currentTarget.closest("tr");
  const next = { ArrowUp: line?.previousElementSibling, ArrowDown: line?.nextElementSibling }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  const input = next?.querySelector<HTMLInputElement>(`input[name="${event.currentTarget.name}"]`);
  input?.focus();
  input?.select();
}

function Mark({ item }: Pick<LineProps, "item">): ReactNode {
  if (item.reading === "wanted")
    return <span className="spinner" role="img" aria-label="Reading the page" />;
  if (item.fields.accepted)
    return (
      <span className="accepted" role="img" aria-label="Accepted" title="Accepted">
        ✓
      </span>
    );
  return item.fields.bbox ? null : (
    <span className="boxless" role="img" aria-label="No box" title="No box" />
  );
}

const Line = memo(function Line({
  item,
  number,
  isSelected,
  isNearView,
  showsDate,
  dispatch,
}: LineProps): ReactNode {
  const { id, list } = item;
  const line = useRef<HTMLTableRowElement>(null);
  useEffect(() => {
    if (isSelected) line.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  /** A date is typed for all the selected rows. */
  function keepsSelection(target: EventTarget): boolean {
    return isSelected && target instanceof HTMLInputElement && target.name === "date";
  }

  function onPointerDown(event: PointerEvent): void {
    const isInField = event.target instanceof Element && event.target.matches("input, select");
    const toggle = (event.shiftKey || event.ctrlKey || event.metaKey) && !(isInField && isSelected);
    if (toggle) event.preventDefault();
    if (toggle || !keepsSelection(event.target)) dispatch({ type: "select", id, toggle });
  }

  return (
    <tr ref={line} aria-selected={isSelected} data-line={id} onPointerDown={onPointerDown}>
      <th scope="row">
        <span>
          <Mark item={item} />
          {number}
        </span>
      </th>
      {columnsOf(list, showsDate).map((key) => {
        // A browser spends time on every field in every frame, so hundreds would slow a drag.
        if (!isNearView && !isSelected) return <td key={key} />;
        const edit = (text: string): void =>
          dispatch({ type: "edit", id, changes: { [key]: text } });
        const field = {
          name: key,
          value: textOf(item, key),
          "aria-label": `${HEADINGS[key]} of ${list === "facts" ? "fact" : "row"} ${number}`,
          onFocus: ({ target }: { target: EventTarget }) =>
            keepsSelection(target) || dispatch({ type: "select", id }),
          onBlur: () => dispatch({ type: "end-typing" }),
          onChange: ({ target }: { target: { value: string } }) => edit(target.value),
        };
        const text = {
          title: field.value,
          autoComplete: "off",
          spellCheck: false,
          onKeyDown: moveInColumn,
        };
        return (
          <td key={key}>
            {key === "kind" && (
              <select {...field}>
                {FACT_KINDS.map((kind) => (
                  <option key={kind}>{kind}</option>
                ))}
              </select>
            )}
            {key === "date" && <DateInput {...field} {...text} onChange={edit} />}
            {key !== "kind" && key !== "date" && <input {...field} {...text} />}
          </td>
        );
      })}
    </tr>
  );
});

interface TableProps {
  readonly list: Item["list"];
  readonly items: readonly Item[];
  readonly selection: readonly number[];
  /** The indexes between which lines get their fields. */
  readonly from: number;
  readonly to: number;
  readonly dispatch: Dispatch;
}

export const ItemTable = memo(function ItemTable({
  list,
  items,
  selection,
  from,
  to,
  dispatch,
}: TableProps): ReactNode {
  const listed = items.filter((item) => item.list === list);
  // Once shown it stays, or it would vanish under the cursor when the last odd date is mended.
  const [showsDate, setShowsDate] = useState(false);
  if (!showsDate && hasSeveralDates(listed)) setShowsDate(true);
  if (listed.length === 0) return null;
  const columns = columnsOf(list, showsDate);
  return (
    <table
      className="items"
      style={{ minWidth: tableWidth(columns, listed) }}
      aria-label={list === "facts" ? "Facts" : "Results"}
    >
      <thead>
        <tr>
          <th scope="col" data-column="number">
            #
          </th>
          {columns.map((key) => (
            <th key={key} scope="col" data-column={key} style={{ width: widthOf(key, listed) }}>
              {HEADINGS[key]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map(
          (item, index) =>
            item.list === list && (
              <Line
                key={item.id}
                item={item}
                number={index + 1}
                isSelected={selection.includes(item.id)}
                isNearView={index >= from && index < to}
                showsDate={showsDate}
                dispatch={dispatch}
              />
            ),
        )}
      </tbody>
    </table>
  );
});
