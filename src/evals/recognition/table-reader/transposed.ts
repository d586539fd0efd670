import { groupNeighbours, takeWhile } from "../../../core/group-by.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import { columnsByPlace } from "./columns.ts";
import { isNumber, isPlain, isRange, isText, ofKind } from "./field.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { isMeasured } from "./regions.ts";
import type { Result, Setting } from "./result.ts";
import { nameAtop, stackOf } from "./stack.ts";
import { WEIGHTS } from "./weights.ts";

/** The date that a line of results opens with. */
function dateOf({ cells }: Line): string | undefined {
  const date = cells.slice(0, 2).find(({ kind, lead }) => kind === "date" && !lead);
  return cells.filter(({ kind }) => kind === "date").length === 1 ? date?.head.text : undefined;
}

const isNamed = (line: Line): boolean =>
  isMeasured(line) || line.cells.some(({ head }) => signsOf(head.text).isKnown);

function readTable(body: readonly Line[], lines: readonly Line[], { rules }: Setting): Result[] {
  const [first, last, dates] = [body[0], body.at(-1), body.flatMap((line) => dateOf(line) ?? [])];
  // Lines that name their own test are a list of results with a date each.
  if (!first || !last || dates.length === 0 || body.filter(isNamed).length > body.length / 2)
    return [];
  return columnsByPlace(body, rules).flatMap(({ cells }) => {
    const span = unionOfEdges([...cells.values()]);
    const [above, below] = [stackOf(span, first, lines, -1), stackOf(span, last, lines, 1)];
    // Units and ranges stand between the names and the results, or just under the results.
    const between = takeWhile(above, ({ cells: [cell] }) => !isText(cell) && !isNumber(cell));
    const facts = [...between, ...below.slice(0, 1)].flatMap((line) => line.cells);
    const unit = facts.map((cell) => cell.unit ?? cell.head).find(ofKind("unit"));
    const range = facts.find(ofKind("interval", "bound", "finding"))?.head;
    const name = nameAtop(above.slice(between.length));
    const shared = { name, range, dates, evidence: WEIGHTS.result.titled };
    return [...cells].flatMap(([line, value]) => {
      const own = { line, value, unit: value.unit ?? unit, flag: value.flag, date: dateOf(line) };
      return isPlain(value) || isRange(value) ? { ...shared, ...own } : [];
    });
  });
}

/** Reads tables that have the tests across and the dates down, each as a reading of its own. */
export function readTransposed(lines: readonly Line[], setting: Setting): Result[][] {
  const bodies = groupNeighbours(lines, (upper, lower) => !!dateOf(upper) && !!dateOf(lower));
  return bodies.map((body) => readTable(body, lines, setting));
}
