import { groupNeighbours } from "../../../core/group-by.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import { columnsByPlace } from "./columns.ts";
import { isPlain, isRange } from "./field.ts";
import type { Line } from "./line.ts";
import type { Result, Setting } from "./result.ts";
import { nameAtop, stackOf } from "./stack.ts";
import { WEIGHTS } from "./weights.ts";

/** The date that a line of results opens with. */
function dateOf({ cells }: Line): string | undefined {
  const date = cells.slice(0, 2).find(({ kind, lead }) => kind === "date" && !lead);
  return cells.filter(({ kind }) => kind === "date").length === 1 ? date?.head.text : undefined;
}

function readTable(body: readonly Line[], lines: readonly Line[], { rules }: Setting): Result[] {
  const [first, last, dates] = [body[0], body.at(-1), body.flatMap((line) => dateOf(line) ?? [])];
  if (!first || !last || dates.length === 0) return [];
  return columnsByPlace(body, rules).flatMap(({ cells }) => {
    const span = unionOfEdges([...cells.values()]);
    const [above, below] = [stackOf(span, first, lines, -1), stackOf(span, last, lines, 1)];
    // Units and ranges stand between the names and the results, or just under the results.
    const start = above.findIndex(({ cells: [cell] }) => cell?.kind === "text");
    const facts = [...above.slice(0, start), ...below.slice(0, 1)].flatMap((line) => line.cells);
    if (start < 0 || above.slice(0, start).some(({ cells: [cell] }) => cell?.kind === "number"))
      return [];
    const unit = facts.map((cell) => (cell.kind === "unit" ? cell.head : cell.unit)).find(Boolean);
    const range = facts.find((cell) => isRange(cell) || cell.kind === "finding")?.head;
    const shared = {
      name: nameAtop(above.slice(start)),
      range,
      dates,
      evidence: WEIGHTS.result.titled,
    };
    return [...cells]
      .filter(([, cell]) => isPlain(cell) || isRange(cell))
      .map(([line, value]) => ({
        ...shared,
        line,
        value,
        unit: value.unit ?? unit,
        flag: value.flag,
        date: dateOf(line),
      }));
  });
}

/** Reads tables that have the tests across and the dates down, each as a reading of its own. */
export function readTransposed(lines: readonly Line[], setting: Setting): Result[][] {
  const bodies = groupNeighbours(lines, (upper, lower) => !!dateOf(upper) && !!dateOf(lower));
  return bodies.map((body) => readTable(body, lines, setting));
}
