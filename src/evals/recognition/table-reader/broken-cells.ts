import { fromLeft, gapAcross, heightOf, middleOf } from "../../../documents/geometry.ts";
import {
  type Field,
  isFigure,
  isNumber,
  joinFields,
  joinLines,
  ofKind,
  phrasesOf,
} from "./field.ts";
import { amountOf } from "./figures.ts";
import { isUnit, OPEN_RANGE, shapesAt } from "./shapes.ts";

/** In font sizes. */
const WIDEST_LEADING = 1.6;
const BROKEN_END = /\/$|^\S?10\D\d+ \/\S+$|^(not?|non|nicht|nem|n[aã]o|не)-?$/i;

/** "2.15-" above "2.55" is one range, "mL/min/" above "1.73m2" one unit, and "Not" above "detected" one finding. */
function joinHalves(upper: Field, lower: Field): Field | undefined {
  const isBelow = middleOf(lower) - middleOf(upper) < WIDEST_LEADING * heightOf(upper);
  if (!isBelow || gapAcross(upper, lower) > 0) return undefined;
  const whole = { ...joinLines([upper, lower]), bottom: upper.bottom };
  const shape = [...shapesAt(whole.text)].find(({ length }) => length === whole.text.length);
  const kind = upper.text.endsWith("/") && isUnit(whole.text) ? "unit" : shape?.kind;
  // No phrase that the line had before has a negative number.
  return kind && { ...whole, kind, phrase: -1 - whole.phrase };
}

/** Two bare numbers that end the line under a result with no range are the ends of a drawn scale. */
function joinScaleEnds(line: readonly Field[], above: readonly Field[] = []): Field[] {
  const [words, [low, high]] = [line.slice(0, -2), line.slice(-2)];
  const value = above.findLast(isNumber);
  if (!value || !low || !high || ![low, high].every(isNumber) || above.some(ofKind("interval")))
    return [...line];
  const isAside = [low, high].every((end) => above.every((field) => gapAcross(end, field) > 0));
  const isClose = middleOf(low) - middleOf(value) < WIDEST_LEADING * heightOf(value);
  const isScale =
    isAside && isClose && low.phrase !== high.phrase && amountOf(low) < amountOf(high);
  if (!isScale || words.some((word) => word.right > value.left || isFigure(word))) return [...line];
  return [...words, { ...joinFields([low, high], "interval"), text: `${low.text} - ${high.text}` }];
}

/** The last few fields of each phrase as one, longest first. */
const endsOf = (line: readonly Field[]): Field[] =>
  phrasesOf(line).flatMap((phrase) => [3, 2, 1].map((count) => joinFields(phrase.slice(-count))));

const startsOf = (line: readonly Field[]): Field[] =>
  phrasesOf(line).flatMap((phrase) => [2, 1].map((count) => joinFields(phrase.slice(0, count))));

/** Joins what a narrow column breaks over two lines. */
export function joinBrokenCells(lines: readonly (readonly Field[])[]): (readonly Field[])[] {
  const mended = lines.map((fields, at) => joinScaleEnds(fields, lines[at - 1]));
  const joined = new Set<Field>();
  lines.forEach((line, index) => {
    const [next = [], afterNext = []] = lines.slice(index + 1, index + 3);
    const isNextRow =
      next.filter(isFigure).length >= line.filter(isFigure).length || next.some(ofKind("interval"));
    // A cell may break before its dash or slash as well as after it.
    const isBroken = ({ text }: Field): boolean =>
      [text, `${text} ${next[0]?.text}`].some(
        (end) => BROKEN_END.test(end) || OPEN_RANGE.test(end),
      );
    for (const upper of endsOf(line).filter(isBroken)) {
      if (upper.parts?.some((part) => joined.has(part))) continue;
      const joinTo = (below: readonly Field[]): Field | undefined =>
        startsOf(below).flatMap((lower) => joinHalves(upper, lower) ?? [])[0];
      // A dash may be a flag, with the next row's value under it.
      const withNext = /^\d/.test(upper.text) && isNextRow ? undefined : joinTo(next);
      // Where cells are centred, the row's own line runs between the two halves.
      const whole = withNext ?? joinTo(afterNext);
      for (const part of whole?.parts?.flatMap(({ parts = [] }) => parts) ?? []) joined.add(part);
      if (whole) mended[withNext ? index : index + 1]?.push(whole);
    }
  });
  return mended.map((fields) => fields.filter((field) => !joined.has(field)).sort(fromLeft));
}
