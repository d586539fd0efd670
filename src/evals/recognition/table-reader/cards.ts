import type { Cell } from "./cells.ts";
import { foldedText, isRange } from "./field.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import type { Result, Setting } from "./result.ts";
import { nameAtop, stackOf } from "./stack.ts";
import { chooseTier } from "./tiers.ts";
import { RESULT_LABEL } from "./vocabulary.ts";
import { WEIGHTS, weigh } from "./weights.ts";

const signsOfFirst = ({ cells: [first] }: Line) =>
  signsOf((first?.label ?? first?.head)?.text ?? "");

/** A line on method, material or range. */
function isAside(line: Line): boolean {
  const { isCaption, isPaperwork, isMethod } = signsOfFirst(line);
  return isCaption || isPaperwork || isMethod;
}

/** The range after a caption such as "Normal range:", which may go on in tiers. */
function captionedRange(stack: readonly Line[], { sex }: Setting): Cell | undefined {
  const start = stack.findIndex((line) => signsOfFirst(line).isCaption);
  const isInCard = stack
    .slice(0, start)
    .every((line) => isAside(line) || line.cells[0]?.kind !== "text");
  if (start < 0 || !isInCard) return undefined;
  const end = stack.findIndex(({ cells }, at) => at > start && !cells.some(isRange));
  const lines = stack.slice(start, end < 0 ? undefined : end);
  const tiers = lines.flatMap((line) =>
    line.cells.filter(isRange).map((cell) => ({ ...cell, line })),
  );
  return chooseTier(tiers, sex) ?? lines[0]?.cells.find(({ kind }) => kind === "finding");
}

function readCard(value: Cell, line: Line, lines: readonly Line[], setting: Setting): Result[] {
  const place = line.cells.indexOf(value);
  const label = value.label ?? line.cells[place - 1]?.head;
  const isLabelled = !!label && RESULT_LABEL.test(foldedText([label]));
  if (!isLabelled && (value.label ?? value.lead)) return [];
  const span = { ...value, left: isLabelled ? label.left : value.left };
  const [above, below] = [stackOf(span, line, lines, -1), stackOf(span, line, lines, 1)];
  const beside = line.cells.slice(place + 1, place + 4);
  const rest = { ...line, cells: beside.filter(({ kind }) => kind !== "unit" && kind !== "flag") };
  const stated = [above.slice(0, 1), below, [rest]]
    .map((stack) => captionedRange(stack, setting))
    .find(Boolean);
  const isAlone = line.cells
    .slice(0, place)
    .every(({ kind }) => kind !== "text" && kind !== "date");
  if (!stated && !isLabelled && !(isAlone && (value.unit ?? value.kind === "finding"))) return [];
  const range =
    stated ??
    [beside[0], below[0]?.cells[0]].find(
      (cell) => cell?.kind === "interval" && !cell.unit === !!value.unit,
    );
  const unit = value.unit ?? (beside[0]?.kind === "unit" ? beside[0].head : range?.unit);
  const flag = value.flag ?? beside.slice(0, 2).find(({ kind }) => kind === "flag")?.head;
  const name = nameAtop(above.slice(above.findIndex((other) => !isAside(other))));
  const evidence = weigh(WEIGHTS.result, { titled: isLabelled || !!stated });
  return [{ line, name, value, unit, range: range?.head, flag, evidence }];
}

/** Reads results whose name, value and range stand one under another. */
export function readCards(lines: readonly Line[], setting: Setting): Result[] {
  const candidates = lines.flatMap((line) =>
    line.cells
      .filter(
        ({ kind, unit }) =>
          ["number", "bound", "finding"].includes(kind) || (kind === "interval" && unit),
      )
      .flatMap((value) => readCard(value, line, lines, setting)),
  );
  // A card has one value. Numbers further down are the marks of a drawn scale.
  const names = candidates.map(({ name }) => name?.words[0]);
  return candidates.filter(({ name }, at) => name && names.indexOf(name.words[0]) === at);
}
