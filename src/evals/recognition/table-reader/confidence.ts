import type { ResultRow } from "../../../lab/result-row.ts";
import { flagFault, unitFault } from "../../../lab/row-sense.ts";
import { isNumber, isRange, isText } from "./field.ts";
import { standingOf } from "./figures.ts";
import { signsOf } from "./name-signs.ts";
import type { Result } from "./result.ts";
import { isUnit, OPEN_RANGE } from "./shapes.ts";
import { WEIGHTS, weigh } from "./weights.ts";

/** From 0, at an amount that leaves no doubt, to 1 at the worst. */
const shortfall = (amount: number, sure: number, worst = 0): number =>
  Math.min(1, Math.max(0, (sure - amount) / (sure - worst)));

const wordsOf = ({ name, value, unit, range }: Result) =>
  [name, value.head, unit, range].flatMap((field) => field?.words ?? []);

/** From 0 to 1, and higher for a row that is likelier to be right. `pane` are the results around it. */
export function confidenceOf(
  row: ResultRow,
  result: Result,
  pane: readonly Result[],
  isIllegible: boolean,
): number {
  const { name, value, range, line, evidence, margin = Infinity } = result;
  const legibilities = wordsOf(result).flatMap(({ confidence }) => confidence ?? []);
  // What is missing or left over was mostly printed so, unless OCR has read the page.
  const slip = legibilities.length > 0 ? 1 : 0.3;
  const lacks = (part: "unit" | "range"): boolean =>
    isNumber(value) && !row[part] && pane.filter((other) => other[part]).length > pane.length / 2;
  const used = pane.filter((other) => other.line === line).flatMap(wordsOf);
  const unused = line.fields.filter(({ words }) => !words.some((word) => used.includes(word)));
  const logOdds = weigh(WEIGHTS.confidence, {
    prior: true,
    ocr: legibilities.length > 0,
    illegible: shortfall(Math.min(...legibilities), 0.98, 0.7),
    illegiblePage: isIllegible,
    weakEvidence: shortfall(evidence, 4),
    closeRoles: shortfall(margin, 1.5),
    unknownName: !signsOf(row.name).isKnown,
    joinedName: name && name.bottom - name.top > 1.7 * line.size,
    valueInWords: isText(value),
    unknownUnit: !!row.unit && !isUnit(row.unit),
    unsuitedUnit: !!row.unit && unitFault(row) !== undefined,
    missingUnit: lacks("unit") && slip,
    missingRange: lacks("range") && slip,
    unreadRange: range && isNumber(value) && (!isRange(range) || OPEN_RANGE.test(range.text)),
    leftOver: unused.some(({ text }) => /\d/.test(text)) && slip,
    farFromRange: standingOf(value.head, range) === "far",
    flagDisagrees: flagFault(row) !== undefined,
  });
  return Math.round(1000 / (1 + Math.exp(-logOdds))) / 1000;
}
