import { intersectionOverUnion } from "../../../core/box.ts";
import type { Diagnostic, Metrics, Scores } from "../../../core/eval.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { dayOf, isReadable } from "../../../lab/same-day.ts";
import type { RecognitionSwitches } from "./switches.ts";

const GOOD_OVERLAP = 0.5;

const NOTHING = {
  pairs: 0,
  missed: 0,
  invented: 0,
  outOfScope: 0,
  values: 0,
  units: 0,
  ranges: 0,
  pages: 0,
  flags: 0,
  flagsJudged: 0,
  dates: 0,
  datesJudged: 0,
  boxes: 0,
  boxOverlap: 0,
  goodBoxes: 0,
  rightRows: 0,
  documents: 0,
  flawlessDocuments: 0,
};

function hasSeveralDates(verdicts: readonly Verdict[]): boolean {
  const days = verdicts
    .filter(({ outcome }) => outcome !== "out-of-scope")
    .map(({ fields }) => dayOf(fields.date?.expected))
    .filter(({ text }) => text !== "");
  return new Set(days.map((day) => (isReadable(day) ? day.dayFirst : day.text))).size > 1;
}

/** Makes the test for a row that has no date, in a document whose results are of several. */
export function lacksNeededDate(verdicts: readonly Verdict[]): (verdict: Verdict) => boolean {
  let needsDates: boolean | undefined;
  return ({ fields: { date } }) => {
    if (date?.agrees !== false || isReadable(dayOf(date.actual))) return false;
    needsDates ??= hasSeveralDates(verdicts);
    return needsDates;
  };
}

export function countVerdicts(verdicts: readonly Verdict[]): Metrics {
  const counts = { ...NOTHING };
  const isUndated = lacksNeededDate(verdicts);
  for (const verdict of verdicts) {
    const { outcome, fields, critical, expected, actual } = verdict;
    if (outcome === "out-of-scope") counts.outOfScope++;
    else if (outcome === "missed") counts.missed++;
    else if (outcome === "invented") counts.invented++;
    if (outcome !== "correct" && outcome !== "wrong") continue;
    counts.pairs++;
    if (fields.value?.agrees) counts.values++;
    if (fields.unit?.agrees) counts.units++;
    if (fields.range?.agrees) counts.ranges++;
    if (fields.page?.agrees) counts.pages++;
    if (fields.flag) counts.flagsJudged++;
    if (fields.flag?.agrees) counts.flags++;
    if (fields.date) counts.datesJudged++;
    if (fields.date?.agrees) counts.dates++;
    const isRead = fields.value?.agrees && fields.unit?.agrees && fields.range?.agrees;
    if (isRead && !critical && !isUndated(verdict)) counts.rightRows++;
    if (!expected?.box || !actual?.box) continue;
    const overlap =
      expected.page === actual.page ? intersectionOverUnion(expected.box, actual.box) : 0;
    counts.boxes++;
    counts.boxOverlap += overlap;
    if (overlap >= GOOD_OVERLAP) counts.goodBoxes++;
  }
  const rows = counts.pairs + counts.missed + counts.invented;
  // Counted rather than derived, so that over a run they add up to the share of documents.
  counts.documents = Number(rows > 0 || counts.outOfScope === 0);
  counts.flawlessDocuments = counts.rightRows === rows ? counts.documents : 0;
  return counts;
}

export function recognitionScores(metrics: Metrics, switches: RecognitionSwitches): Scores {
  const { pairs = 0, missed = 0, invented = 0, outOfScope = 0 } = metrics;
  const { values = 0, units = 0, ranges = 0, pages = 0 } = metrics;
  const { rightRows = 0, documents = 0, flawlessDocuments = 0 } = metrics;
  const [expected, predicted] = [pairs + missed, pairs + invented];
  // A document that lies wholly outside the scope would otherwise be a free 1.
  if (expected + predicted === 0 && outOfScope > 0) return {};
  const whenEmpty = expected + predicted === 0 ? 1 : 0;
  const recall = expected > 0 ? pairs / expected : 1;
  const precision = predicted > 0 ? pairs / predicted : whenEmpty;
  const f1 = recall + precision > 0 ? (2 * recall * precision) / (recall + precision) : 0;
  const accuracy = (agreeing: number): number => (pairs > 0 ? agreeing / pairs : whenEmpty);

  // Dividing by the weights' sum keeps the composite within 0 and 1 whatever the user sets.
  const { valueWeight, unitWeight, rangeWeight, pageWeight } = switches;
  const weights = valueWeight + unitWeight + rangeWeight + pageWeight;
  const weighted =
    valueWeight * accuracy(values) +
    unitWeight * accuracy(units) +
    rangeWeight * accuracy(ranges) +
    pageWeight * accuracy(pages);
  return {
    composite: weights > 0 ? f1 * (weighted / weights) : 0,
    f1,
    recall,
    precision,
    value_accuracy: accuracy(values),
    unit_accuracy: accuracy(units),
    range_accuracy: accuracy(ranges),
    page_accuracy: accuracy(pages),
    rows_right: expected + invented > 0 ? rightRows / (expected + invented) : 1,
    flawless: documents > 0 ? flawlessDocuments / documents : whenEmpty,
  };
}

export function recognitionDiagnostics(metrics: Metrics): Record<string, Diagnostic> {
  const counts = { ...NOTHING, ...metrics };
  const share = (label: string, part: number, whole: number): Diagnostic => ({
    label,
    value: whole > 0 ? part / whole : null,
    format: "share",
  });
  return {
    box_iou: share("Mean box IoU", counts.boxOverlap, counts.boxes),
    boxes_at_half: share("Boxes at IoU ≥ 0.5", counts.goodBoxes, counts.boxes),
    flag_accuracy: share("Flag accuracy", counts.flags, counts.flagsJudged),
    date_accuracy: share("Date accuracy", counts.dates, counts.datesJudged),
    out_of_scope: {
      label: "Rows outside the scope",
      value: counts.outOfScope,
      format: "count",
      hiddenAtZero: true,
    },
  };
}
