import { gapAcross } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { type Field, isNumber, isRange, isText } from "./field.ts";
import { amountOf, standingOf } from "./figures.ts";
import type { Title } from "./header.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import { KINDS, type Role, WEIGHTS, weigh } from "./weights.ts";

/** A cell with what its column says of it. */
export interface Entry extends Cell {
  readonly line: Line;
  readonly role: Role;
  readonly title: Title | undefined;
}

export const hasFigure = ({ cells }: Line): boolean => !cells.every(isText);

/** How well a cell suits its role by itself. */
export function fitOf({ role, kind, head, title, unit, ...cell }: Entry, trust: number): number {
  if (role === "other") return 0;
  const isTitled = title?.role === (role === "low" || role === "high" ? "range" : role);
  const [isValue, name] = [role === "value", role === "name" ? signsOf(head.text) : undefined];
  const isMark = isValue && kind === "flag" && !/\+|^A$/.test(head.text);
  const signs = weigh(WEIGHTS.cell, {
    underItsTitle: isTitled && (isValue && kind === "text" ? trust / 2 : trust),
    underAnotherTitle: title && !isTitled && trust,
    valueUnderAside: isValue && (title?.role === "earlier" || title?.role === "other") && trust,
    valueInSentence: isValue && !title && ((cell.isInline && !unit) || cell.runsOn),
    knownName: name?.isKnown && (name.isCode ? 0.2 : 1),
  });
  return signs + ((isMark ? undefined : KINDS[role][kind]) ?? WEIGHTS.cell.misfit);
}

/** The unit that a value has to itself: beside it, in its column's title, or in the next cell. */
export function ownUnit(value: Entry): Field | undefined {
  const { title, line } = value;
  const next = line.cells.find(({ kind, left }) => left > value.left && kind !== "flag");
  const isClose = next && isText(next) && gapAcross(value, next) < 2 * line.size;
  const isUnit = isClose ? /^\p{Ll}\S{1,7}$/u.test(next.head.text) : next?.kind === "unit";
  const titled = title && gapAcross(value, title) < line.size ? title.unit : undefined;
  return value.unit ?? titled ?? (isUnit ? next?.head : undefined);
}

/** Two values on a line are both results if they are of different days, or of one test in different units. */
function areBothResults(first: Entry, second: Entry): boolean {
  const areTitled = first.title?.role === "value" && second.title?.role === "value";
  if (areTitled && (first.title.date ?? second.title.date)) return first.title !== second.title;
  const between = first.line.cells.filter(({ left }) => left > first.left && left < second.left);
  if (between.some((cell) => isText(cell) && !signsOf(cell.head.text).isStandIn)) return false;
  const units = [ownUnit(first), ownUnit(second)].filter((unit) => unit?.kind === "unit");
  // A signed figure is the change since last time.
  const areAlike = isNumber(second) ? /^\d/.test(second.head.text) : second.kind === first.kind;
  return areAlike && new Set(units.map((unit) => unit?.text)).size === 2;
}

/** How well two cells of a line go together in their roles. */
export function consistency(first: Entry, second: Entry | undefined): number {
  if (second && second.left < first.left) return consistency(second, first);
  if (!second || second.role === "other") return 0;
  const inRole = { [first.role]: first, [second.role]: second };
  const { name, value, range, low, high }: Partial<Record<Role, Entry>> = inRole;
  const { rivals } = WEIGHTS.pair;
  if (first.role === second.role) {
    if (range) return isNumber(first) && isRange(second) ? rivals : 0;
    if (value) return areBothResults(first, second) ? 0 : rivals;
    return (name && hasFigure(name.line)) || low || high ? rivals : 0;
  }
  const isFlagged = first.line.cells.some(({ kind, flag }) => flag ?? kind === "flag");
  const standing = value && range && !isNumber(range) && standingOf(value.head, range.head);
  const fits = standing === "within" || (standing === "beyond" && isFlagged);
  const rise = low || high ? amountOf((high ?? value)?.head) - amountOf((low ?? value)?.head) : NaN;
  const isPassedOver = first.role === "other" && first.kind === second.kind && !first.title;
  return weigh(WEIGHTS.pair, {
    passedOver: isPassedOver && !!(value ?? name),
    nameThenValue: name === first && value === second,
    valueThenName: value === first && name === second,
    valueFitsRange: fits,
    valueFarFromRange: standing === "far" && !isFlagged,
    rivals: range?.kind === "interval" && !!(low ?? high),
    limitsRise: low === first && high && rise > 0,
    limitsFall: low && high && (high === first ? !Number.isNaN(rise) : rise <= 0),
    valueFitsLimit: value && (rise >= 0 ? 1 : rise < 0 && !isFlagged && -1),
  });
}
