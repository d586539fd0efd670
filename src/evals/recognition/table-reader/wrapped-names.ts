import { heightOf } from "../../../documents/geometry.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { centredRow, findBands } from "./bands.ts";
import { isKnownAnalyte } from "./columns.ts";
import type { Draft } from "./draft.ts";
import { type Field, joinFields, misalignment } from "./field.ts";
import {
  continues,
  type Habits,
  habitsOf,
  isBracketed,
  isRemark,
  joinLines,
  middleOf,
  WIDEST_LEADING,
  wouldOverflow,
} from "./name-lines.ts";
import { readCaptionedRange } from "./range-caption.ts";
import { METHOD, PAPERWORK, RESTATEMENT, RESULT_LABEL } from "./vocabulary.ts";

/** In font sizes. */
const HALF_LEADING = 0.95;
const SUB_LINE_LEADING = 1.3;
/** In lines. */
const HEADING_REACH = 4;
const labelOf = ({ text }: Field): string => foldText(text).replace(/ ?:$/, "");

/** A line that holds no result, but may hold part of a name. */
function spareName(draft: Draft | undefined, taken: ReadonlySet<Draft>): Field | undefined {
  if (!draft || taken.has(draft)) return undefined;
  const { name, line, measurements, standsApart } = draft;
  const value = measurements[0]?.value;
  if (!value || value.kind === "text") return name;
  // The figure was only a word of the text.
  return name && !standsApart && !measurements[0]?.unit
    ? joinFields(line.fields.filter(({ cell }) => cell === name.cell))
    : undefined;
}

/** Whether a line is the upper half of a name whose value stands midway. */
function flanksValue(draft: Draft, next: Draft | undefined): boolean {
  const isNameless = next !== undefined && !next.name && next.measurements.length > 0;
  return isNameless && next.line.middle - draft.line.middle < HALF_LEADING * draft.line.size;
}

/** The heading above "Result: 5.3", past any lines on method and material. */
function headingAbove(drafts: readonly Draft[]): Field | undefined {
  const names = drafts.flatMap(({ name, line }) =>
    name && !readCaptionedRange(line.fields) ? name : [],
  );
  return names.findLast(
    ({ text }) => !PAPERWORK.test(foldText(text)) && !METHOD.test(foldText(text)),
  );
}

/** "(Hexokinase)" or "soit" stands where a name would, and is none. */
function isStandIn(name: Field): boolean {
  const folded = labelOf(name);
  return (
    isBracketed(name) ||
    RESTATEMENT.test(folded) ||
    /^(method\p{L}*|metodo|modszer|метод) ?:/u.test(folded)
  );
}

/** Small print just under a name is its method, even where the value stands level with it. */
function isSubLine(
  { name, measurements: [first] }: Draft,
  above: Field | undefined,
  habits: Habits,
): boolean {
  if (!name || !first || !above || isKnownAnalyte(name.text)) return false;
  const size = Math.min(heightOf(above), heightOf(first.value));
  return (
    heightOf(name) < (1 - 2 * habits.sizeTolerance) * size &&
    middleOf(name) - middleOf(above) < SUB_LINE_LEADING * size
  );
}

/** The last word of a name, such as "Count", may pass for a unit. */
function namePart({ name, line }: Draft): Field | undefined {
  const [word] = line.fields;
  const isWord =
    word?.kind === "unit" && word.cell !== name?.cell && /^\p{L}{4,}$/u.test(word.text);
  return isWord ? word : name;
}

/** The name in a row whose value stands midway: the first text in it, and what follows in the same print. */
function nameInRow(row: readonly Draft[], draft: Draft, habits: Habits): Field | undefined {
  const edge = draft.measurements[0]?.value.left ?? 0;
  const names = row.flatMap((each) => namePart(each) ?? []).filter(({ right }) => right < edge);
  const start = Math.min(...names.map(({ left }) => left));
  const column = names.filter((name) => name.left - start < 2 * heightOf(name));
  const [first] = column;
  if (!first) return undefined;
  const end = column.findIndex(
    (name) =>
      Math.abs(heightOf(name) / heightOf(first) - 1) > habits.sizeTolerance ||
      isRemark(name) ||
      (name !== first && METHOD.test(foldText(name.text))) ||
      (isBracketed(name) && habits.printsMethods && !isKnownAnalyte(name.text.slice(1, -1))),
  );
  if (end === 0) return undefined;
  const whole = joinLines(end < 0 ? column : column.slice(0, end));
  const own = draft.name && column.includes(draft.name) && !isStandIn(draft.name) && draft.name;
  // Otherwise the row is a heading, a result and a comment.
  const isWrapped =
    !own ||
    isKnownAnalyte(whole.text) ||
    (!isKnownAnalyte(own.text) &&
      (column.indexOf(own) === end || wouldOverflow(first, own, habits.limit)));
  return isWrapped && own !== first ? whole : undefined;
}

/** For a value on a line without a name: the name around it, just above it, or of the result that it restates. */
function borrowName(
  drafts: readonly Draft[],
  index: number,
  named: readonly Draft[],
  taken: Set<Draft>,
): Field | undefined {
  const [above, draft, below] = [drafts[index - 1], drafts[index], drafts[index + 1]];
  const first = draft?.measurements[0];
  if (!draft || !first) return undefined;
  const distance = (name: Field): number =>
    Math.abs(middleOf(name) - draft.line.middle) / draft.line.size;
  const isLeft = (name: Field | undefined): name is Field =>
    name !== undefined && name.right < first.value.left;
  const [upper, lower] = [spareName(above, taken), spareName(below, taken)];
  const around = [upper, lower]
    .filter(isLeft)
    .filter((name) => distance(name) < HALF_LEADING && !isRemark(name));
  if (around.length > 0) {
    for (const other of [above, below])
      if (other?.name && around.includes(other.name)) taken.add(other);
    return joinLines(
      around.filter(
        (name, at) =>
          at === 0 ||
          (Math.abs(heightOf(name) / heightOf(around[0] ?? name) - 1) < 0.2 &&
            !METHOD.test(foldText(name.text))),
      ),
    );
  }
  const restated = named
    .slice(-3)
    .findLast(({ name, measurements }) => name && measurements[0]?.unit);
  const previous = restated?.measurements[0];
  const isRestatement =
    previous &&
    first.unit &&
    first.unit.text !== previous.unit?.text &&
    misalignment(first.value, previous.value) < 2 * draft.line.size;
  const isNewName =
    isLeft(upper) &&
    !isStandIn(upper) &&
    !METHOD.test(foldText(upper.text)) &&
    distance(upper) < WIDEST_LEADING;
  if (
    isRestatement &&
    restated &&
    !isNewName &&
    draft.line.middle - restated.line.middle < 3 * draft.line.size
  )
    return restated.name;
  if (!isNewName || !above || !(first.unit ?? first.range) || first.value.kind !== "number")
    return undefined;
  taken.add(above);
  return upper;
}

/** Gives each value its whole name, wherever the lines of that name stand. */
export function completeNames(drafts: readonly Draft[], isOcr: boolean): Draft[] {
  const habits = habitsOf(drafts, isOcr);
  const taken = new Set<Draft>();
  const completed: Draft[] = [];
  const bands = findBands(drafts);
  const isOthers = (at: number, index: number): boolean => (bands[at]?.owner ?? index) !== index;
  drafts.forEach((draft, index) => {
    const row = centredRow(drafts, index, bands[index]);
    const centred = nameInRow(row, draft, habits);
    if (draft.measurements.length === 0 || taken.has(draft)) {
      completed.push({ ...draft, measurements: [] });
    } else if (RESULT_LABEL.test(draft.name ? labelOf(draft.name) : "")) {
      completed.push({
        ...draft,
        name: headingAbove(drafts.slice(Math.max(0, index - HEADING_REACH), index)),
      });
    } else if (centred) {
      for (const other of row) if (other !== draft) taken.add(other);
      completed.push({ ...draft, name: centred });
    } else if (
      !draft.name ||
      isStandIn(draft.name) ||
      isSubLine(draft, drafts[index - 1]?.name, habits)
    ) {
      completed.push({ ...draft, name: borrowName(drafts, index, completed, taken) });
    } else {
      const lines = [draft.name];
      for (const next of drafts.slice(index + 1, index + 4)) {
        const [last = draft.name, name] = [lines.at(-1), spareName(next, taken)];
        if (!next.name && next.measurements.length === 0) continue;
        if (
          !name ||
          isOthers(drafts.indexOf(next, index), index) ||
          flanksValue(next, drafts[drafts.indexOf(next, index) + 1]) ||
          !continues(last, name, habits, "down")
        )
          break;
        lines.push(name);
        taken.add(next);
      }
      const above = spareName(drafts[index - 1], taken);
      const isMidway = lines.length === 2 && drafts[index - 1]?.measurements.length === 0;
      if (
        above &&
        !isOthers(index - 1, index) &&
        continues(above, draft.name, habits, isMidway ? "down" : "up")
      )
        lines.unshift(above);
      completed.push({ ...draft, name: joinLines(lines) });
    }
  });
  return completed;
}
