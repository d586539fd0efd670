import { takeWhile } from "../../../core/group-by.ts";
import { type Cell, isCaptioned } from "./cells.ts";
import { isPlain, isRange, isText, ofKind } from "./field.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import type { Result, Setting } from "./result.ts";
import { nameAtop, stackOf } from "./stack.ts";
import { chooseTier } from "./tiers.ts";
import { WEIGHTS, weigh } from "./weights.ts";

const signsOfFirst = ({ cells: [first] }: Line) => signsOf((first?.label ?? first?.head)?.text);

/** A line on method, material or range. */
function isAside(line: Line): boolean {
  const { isCaption, isPaperwork, isMethod, isLabel, isKnown } = signsOfFirst(line);
  const isFact = isText(line.cells[1]) && !!line.cells[1]?.lead && !isLabel && !isKnown;
  return isCaption || isPaperwork || isMethod || isFact;
}

/** The range after a caption such as "Normal range:", which may go on in tiers. */
function captionedRange(stack: readonly Line[], { sex }: Setting): Cell | undefined {
  const asides = takeWhile(stack, (line) => isAside(line) || !isText(line.cells[0]));
  const start = asides.findIndex((line) => signsOfFirst(line).isCaption);
  if (start < 0) return undefined;
  const lines = takeWhile(stack.slice(start), ({ cells }, at) => at === 0 || cells.some(isRange));
  const cells = lines.flatMap((line) => line.cells.map((cell) => ({ ...cell, line })));
  return chooseTier(cells.filter(isRange), sex) ?? cells.find(ofKind("finding"));
}

function readCard(value: Cell, line: Line, lines: readonly Line[], setting: Setting): Result[] {
  const place = line.cells.indexOf(value);
  const label = value.label ?? line.cells[place - 1]?.head;
  const isLabelled = !!label && signsOf(label.text).isResultLabel;
  if (!isLabelled && (value.label ?? value.lead)) return [];
  const isAlone = !line.cells.slice(0, place).some(ofKind("text", "date"));
  // Over a drawn scale, a value may stand anywhere along its card.
  const caption = lines[lines.indexOf(line) - 1]?.cells.findLast(({ left }) => left < value.right);
  const start = isLabelled ? label : isAlone && caption && isCaptioned(caption) ? caption : value;
  const span = { ...value, left: Math.min(start.left, value.left) };
  const [above, below] = [stackOf(span, line, lines, -1), stackOf(span, line, lines, 1)];
  const beside = line.cells.slice(place + 1, isLabelled ? undefined : place + 3);
  const rest = beside.map((cell) => ({ ...line, cells: [cell] }));
  const stacks = [takeWhile(above, isAside), below, isLabelled ? rest : []];
  const stated = stacks.map((stack) => captionedRange(stack, setting)).find(Boolean);
  const isEvident = isAlone && [value, value.unit].some(ofKind("unit", "finding"));
  if (!stated && !isLabelled && !isEvident) return [];
  // An interval with a unit of its own, after a value that has one, is another result.
  const near = [beside[0], below[0]?.cells[0]].filter((cell) => !cell?.unit === !!value.unit);
  // OCR maims small captions, so any label will do.
  const led = isLabelled ? beside : below[0]?.cells.filter(({ label }) => label);
  const range = stated ?? near.find(ofKind("interval")) ?? led?.find(isRange);
  const unit = value.unit ?? beside.find(ofKind("unit"))?.head ?? range?.unit;
  const flag = value.flag ?? beside.find(ofKind("flag"))?.head;
  const name = nameAtop(above.slice(above.findIndex((other) => !isAside(other))));
  const evidence = weigh(WEIGHTS.result, { titled: isLabelled || !!stated });
  return [{ line, name, value, unit, range: range?.head, flag, evidence }];
}

/** Reads results whose name, value and range stand one under another. */
export function readCards(lines: readonly Line[], setting: Setting): Result[] {
  const isValue = (cell: Cell): boolean => isPlain(cell) || (isRange(cell) && !!cell.unit);
  const candidates = lines.flatMap((line) =>
    line.cells.filter(isValue).flatMap((value) => readCard(value, line, lines, setting)),
  );
  // A card has one value. Numbers further down are the marks of a drawn scale.
  const names = candidates.map(({ name }) => name?.words[0]);
  return candidates.filter(({ name }, at) => name && names.indexOf(name.words[0]) === at);
}
