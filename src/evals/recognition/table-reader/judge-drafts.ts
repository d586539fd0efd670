import { foldText } from "../../../lab/fold-text.ts";
import { isKnownAnalyte, isProse } from "./columns.ts";
import type { Draft } from "./draft.ts";
import { areAligned, cellsOf } from "./field.ts";
import { isUnit } from "./shapes.ts";
import type { Table } from "./tables.ts";
import { CATEGORY, PAPERWORK, RANGE_LABEL } from "./vocabulary.ts";

/** In font sizes. */
const INDENT = 2.5;
const WIDEST_ROW_GAP = 5;
const FEWEST_LIKE_ROWS = 3;
const TERSE_LINE_FIELDS = 6;
/** How an antibiotic's effect is graded. */
const SUSCEPTIBILITY = /^(?:[SRI]|sensi\p{L}+|suscep\p{L}+|r[eé]sist\p{L}+|interm\p{L}+)$/iu;

function hasFitName({ name, measurements: [first] }: Draft): boolean {
  if (!name || !first || isProse(name.text)) return false;
  // Only counts, as of cells in a field, are reported as intervals.
  if (first.value.kind === "interval" && /[.,]/.test(first.value.text)) return false;
  if (isKnownAnalyte(name.text)) return true;
  // A sentence that has given one figure already.
  if (/:[^:]*\d[^:]*[,;] /.test(name.text)) return false;
  const folded = foldText(name.text).replace(/^[^\p{L}\d]+/u, "");
  const { value, unit, range } = first;
  // "High-sensitivity X" opens like a band of an interpretation table, but is laid out like a result.
  const isMeasured =
    value.kind === "number" && isUnit(unit?.text ?? "") && range && value.left < range.left;
  return isMeasured || ![PAPERWORK, CATEGORY, RANGE_LABEL].some((words) => words.test(folded));
}

/** A line that is a result by its looks alone. */
function isEvident(draft: Draft, table: Table): boolean {
  const [first] = draft.measurements;
  if (!first || !draft.name) return false;
  const { value, unit, range } = first;
  const isKnown = isKnownAnalyte(draft.name.text);
  const hasUnit = isUnit(unit?.text ?? "");
  const hasRange = range !== undefined && range.kind !== "text";
  const isTitled = table.place === "under" && draft.columns.titleOf(value) === "value";
  if (!draft.standsApart) {
    const isTerse = draft.line.fields.length <= TERSE_LINE_FIELDS;
    const isBracketed = /^[([]/.test(range?.text ?? "") && range?.kind === "interval";
    if (isBracketed && isKnown) return true;
    return value.kind === "number" && hasUnit && (hasRange || (isKnown && isTerse));
  }
  switch (value.kind) {
    case "number": {
      const signs = [hasUnit, hasRange, isKnown, isTitled].filter(Boolean).length;
      const isDose = /^(m?g|m[lL]|I?U)$/.test(unit?.text ?? "");
      return signs >= 2 || (hasUnit && !isDose && table.place !== "before");
    }
    case "finding":
      return isKnown || isTitled || range?.kind === "finding";
    // Interpretation tables are full of bounds and intervals, so those need more.
    case "bound": {
      const signs = [
        hasUnit && hasRange,
        isKnown && (hasUnit || hasRange),
        isTitled,
        range?.kind === "interval",
      ];
      return signs.filter(Boolean).length >= 2;
    }
    default:
      return (
        isTitled &&
        isKnown &&
        range?.kind !== "interval" &&
        (value.kind !== "text" || range?.kind === "finding")
      );
  }
}

function sharesColumns(draft: Draft, other: Draft): boolean {
  const [value, name] = [draft.measurements[0]?.value, draft.name];
  if (!value || !name || !other.name) return false;
  const isUnder = other.measurements.some((measurement) => areAligned(value, measurement.value));
  const isTitled = draft.columns.titleOf(value) === "value";
  // Low, normal and high results may each have a column, but their ranges share one.
  const [range, otherRange] = [draft, other].map(({ measurements }) => measurements[0]?.range);
  const sharesRanges =
    value.kind === "number" &&
    draft.standsApart &&
    range &&
    otherRange &&
    areAligned(range, otherRange);
  // Rows that are set as running text share nothing but their left edge.
  const runsOn = ({ line, measurements: [first] }: Draft): boolean =>
    cellsOf(line.fields).length === 1 && line.fields.at(-1) === (first?.range ?? first?.unit);
  const isListed = runsOn(draft) && cellsOf(other.line.fields).length === 1;
  return (
    (isUnder || isTitled || sharesRanges || isListed) &&
    Math.abs(name.left - other.name.left) < INDENT * draft.line.size
  );
}

/** A line that could be anything, but stands in the columns of results close by. */
function fitsBeside(draft: Draft, neighbour: Draft | undefined, table: Table): boolean {
  const [first] = draft.measurements;
  if (!neighbour || !first || !sharesColumns(draft, neighbour)) return false;
  const { value, unit, range } = first;
  const isClose =
    Math.abs(draft.line.middle - neighbour.line.middle) < WIDEST_ROW_GAP * draft.line.size;
  const hasSupport =
    isUnit(unit?.text ?? "") || range !== undefined || isKnownAnalyte(draft.name?.text ?? "");
  if (/^\d+\.$|^\d{7,}$|^[^\p{L}\d+]*$/u.test(value.text) || value.text.endsWith(":")) return false;
  if (!draft.standsApart && !hasSupport) return false;
  const isUnderHeader = table.place === "under";
  if (value.kind === "text") {
    const follows = isUnderHeader || draft.line.middle > neighbour.line.middle;
    return (
      isClose &&
      draft.standsApart &&
      (hasSupport || follows) &&
      !PAPERWORK.test(foldText(value.text))
    );
  }
  return (
    isClose ||
    (hasSupport && value.kind !== "interval") ||
    (isUnderHeader && value.kind === "finding")
  );
}

/** The drafts that are results. Evident ones vouch for their neighbours, and those for theirs. */
export function judgeDrafts(drafts: readonly Draft[], table: Table): Set<Draft> {
  const candidates = drafts.filter(hasFitName);
  const graded = candidates.filter(({ measurements }) =>
    SUSCEPTIBILITY.test(measurements[0]?.value.text ?? ""),
  );
  const results = new Set([
    ...candidates.filter((draft) => isEvident(draft, table)),
    ...(graded.length >= FEWEST_LIKE_ROWS ? graded : []),
  ]);
  for (const ordered of [candidates, candidates.toReversed()]) {
    let neighbour: Draft | undefined;
    for (const draft of ordered) {
      if (fitsBeside(draft, neighbour, table)) results.add(draft);
      if (results.has(draft)) neighbour = draft;
    }
  }
  return results;
}
