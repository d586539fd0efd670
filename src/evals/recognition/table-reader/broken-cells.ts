import { heightOf } from "../../../documents/geometry.ts";
import { type Field, gapAcross, joinFields, middleOf, phrasesOf } from "./field.ts";
import { isFinding, isUnit, shapesAt } from "./shapes.ts";

/** In font sizes. */
const WIDEST_LEADING = 1.6;
/** What the upper half of a broken range, unit or finding ends in. */
const BROKEN_END =
  /(?:^[([]?\d[\d., ]*(?:[-–—]|to|bis|à)|\/|\^\d+|^(?:not?|non|nicht|nem|n[aã]o|не)-?)$/i;

/** "2.15-" above "2.55" is one range, "mL/min/" above "1.73m2" one unit, and "Not" above "detected" one finding. */
function joinHalves(upper: Field, lower: Field): Field | undefined {
  const whole = joinFields([
    upper,
    { ...lower, isGlued: /\S[-–/]$/.test(upper.text) || lower.text.startsWith("/") },
  ]);
  const [shape] = shapesAt(whole.text);
  if (shape?.kind === "interval" && shape.length === whole.text.length)
    return { ...whole, kind: "interval" };
  if (whole.text.includes("/") && isUnit(whole.text)) return { ...whole, kind: "unit" };
  return isFinding(whole.text) ? { ...whole, kind: "finding" } : undefined;
}

/** The last or the first few fields of each phrase, longest first. */
function endsOf(line: readonly Field[], side: "last" | "first"): Field[] {
  return phrasesOf(line).flatMap((phrase) =>
    [3, 2, 1].map((count) =>
      joinFields(side === "last" ? phrase.slice(-count) : phrase.slice(0, count)),
    ),
  );
}

/** Joins what a narrow column breaks over two lines. */
export function joinBrokenCells(lines: readonly (readonly Field[])[]): (readonly Field[])[] {
  const mended = [...lines];
  const replace = (at: number, half: Field | undefined, ...added: Field[]): void => {
    const kept = mended[at]?.filter((field) => !half?.parts?.includes(field)) ?? [];
    mended[at] = [...kept, ...added].sort((first, second) => first.left - second.left);
  };
  lines.forEach((line, index) => {
    for (const upper of endsOf(line, "last")) {
      // Where cells are centred, the row's own line runs between the two halves.
      for (const step of BROKEN_END.test(upper.text) ? [1, 2] : []) {
        const lower = endsOf(mended[index + step] ?? [], "first").find(
          (half) =>
            middleOf(half) - middleOf(upper) < WIDEST_LEADING * heightOf(upper) &&
            gapAcross(upper, half) < 0 &&
            joinHalves(upper, half),
        );
        const whole =
          lower &&
          upper.parts?.every((part) => mended[index]?.includes(part)) &&
          joinHalves(upper, lower);
        if (!whole) continue;
        replace(index + step, lower);
        replace(index, upper);
        // No phrase that the line had before has a negative number.
        replace(index + step - 1, undefined, {
          ...whole,
          top: upper.top,
          bottom: upper.bottom,
          phrase: -1 - whole.phrase,
        });
      }
    }
  });
  return mended.filter((fields) => fields.length > 0);
}
