import type { ResultRow } from "../../../lab/result-row.ts";
import { flagFault, unitFault } from "../../../lab/row-sense.ts";
import { type Field, isRangeShaped, middleOf } from "./field.ts";
import { standingOf } from "./figures.ts";
import { signsOf } from "./name-signs.ts";
import type { Result } from "./result.ts";
import { isUnit } from "./shapes.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** The evidence, margin and OCR's own confidence from which on there is no doubt. */
const SURE = { evidence: 4, margin: 1.5, legibility: 0.98 };
const ILLEGIBLE = 0.7;

const shortfall = (amount: number, sure: number, worst = 0): number =>
  Math.min(1, Math.max(0, (sure - amount) / (sure - worst)));

/** From 0 to 1, and higher for a row that is likelier to be right. `others` are the results of its pane. */
export function confidenceOf(
  row: ResultRow,
  result: Result,
  others: readonly Result[],
  isOcr: boolean,
): number {
  const { name, value, unit, range, flag, line, evidence, margin = Infinity } = result;
  const parts = [name, value.head, unit, range].flatMap((field) => field ?? []);
  const legibility = Math.min(
    1,
    ...parts.flatMap(({ words }) => words.map(({ confidence = 1 }) => confidence)),
  );
  const isUsual = (has: (other: Result) => Field | undefined): boolean =>
    value.kind === "number" && others.filter(has).length > others.length / 2;
  const used = new Set(
    others
      .filter((other) => other.line === line)
      .flatMap((other) => [other.name, other.value.head, other.unit, other.range, flag])
      .flatMap((field) => field?.words ?? []),
  );
  const logOdds = weigh(WEIGHTS.confidence, {
    text: !isOcr,
    ocr: isOcr,
    weakEvidence: shortfall(evidence, SURE.evidence),
    closeRoles: shortfall(margin, SURE.margin),
    illegible: shortfall(legibility, SURE.legibility, ILLEGIBLE),
    unknownName: !signsOf(row.name).isKnown,
    joinedName: name?.words.some(
      ({ upright }) => Math.abs(middleOf(upright) - line.middle) > line.size,
    ),
    valueInWords: value.kind === "text",
    unknownUnit: !!row.unit && !isUnit(row.unit),
    unsuitedUnit: !!row.unit && unitFault(row) !== undefined,
    missingUnit: !row.unit && isUsual((other) => other.unit) && (isOcr ? 1 : 0.4),
    missingRange: !row.range && isUsual((other) => other.range) && (isOcr ? 1 : 0.4),
    unreadRange:
      !!range && value.kind === "number" && (!isRangeShaped(range) || /[-–]$/.test(range.text)),
    leftOver:
      line.fields.some(
        ({ text, words }) => /\d/.test(text) && !words.some((word) => used.has(word)),
      ) && (isOcr ? 1 : 0.3),
    farFromRange: standingOf(row.value ?? "", row.range ?? "") === "far",
    flagDisagrees: flagFault(row) !== undefined,
  });
  return Math.round(1000 / (1 + Math.exp(-logOdds))) / 1000;
}
