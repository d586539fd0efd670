import { InputError } from "../../core/input-error.ts";
import { findAnalyte } from "../../lab/find-analyte.ts";
import { type Field, foldHeading } from "../../lab/headings.ts";
import { mayHoldPrediction, mayHoldTruth, roleOfKey } from "./record-keys.ts";

/** Keys, and places in lists. */
export type Steps = readonly (string | number)[];

export type RowFacts = Partial<Record<Field, string>>;

export interface RowList {
  readonly steps: Steps;
  /** A page, date or specimen that is stated above the list counts as each row's. */
  rows(): readonly RowFacts[];
}

/** Keys under which a document is cut into parts, or that name a part. */
const PART =
  /^(lab|test|result)?(panels?|pages?|sections?|tables?|groups?|categor(y|ies)|profiles?|specimens?|samples?|seiten?|blood|blut|serum|plasma|urine?|stool|csf|urinalysis|(bio|clinical)?chemistry|ha?ematology|cbc|coagulation|bloodgas(es)?|serology|immunology|hormones|lipids|electrolytes)\d*$/;
/** No document has more parts, and each list is compared with each. */
const MOST_LISTS = 200;
/** Among fewer rows, equal values under different names are chance. */
const FEWEST_TOLD_BY_VALUES = 3;

export function formatSteps(steps: Steps): string {
  const texts = steps.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return /[.[\]]/.test(step) ? `["${step}"]` : `.${step}`;
  });
  return texts.join("").replace(/^\./, "");
}

function testOf({ name = "" }: RowFacts): string {
  return findAnalyte(name)?.id ?? foldHeading(name);
}

type Row = RowFacts & { readonly test: string };

function isSameResult(one: Row, other: Row, isToldByValues: boolean): boolean {
  const differs = (field: Field): boolean =>
    Boolean(one[field] && other[field]) &&
    foldHeading(one[field] ?? "") !== foldHeading(other[field] ?? "");
  if ((["file", "page", "date", "specimen"] as const).some(differs)) return false;
  const isSameValue = one.value?.replace(",", ".") === other.value?.replace(",", ".");
  if (one.test !== other.test)
    return isToldByValues && isSameValue && /\d.*\d/.test(one.value ?? "");
  // A differential count gives each name twice, as a share and as a number.
  const isShare = ({ unit }: Row): boolean => unit === "%";
  const isOtherUnit =
    differs("unit") || (one.unit && other.unit && isShare(one) !== isShare(other));
  return isSameValue || !isOtherUnit;
}

function shareMostResults(one: readonly Row[], other: readonly Row[]): boolean {
  const [fewer, more] = one.length <= other.length ? [one, other] : [other, one];
  const isToldByValues = fewer.length >= FEWEST_TOLD_BY_VALUES;
  const shared = fewer.filter((row) =>
    more.some(
      (rival) =>
        (row.test === rival.test || row.value === rival.value) &&
        isSameResult(row, rival, isToldByValues),
    ),
  );
  return shared.length > fewer.length / 2;
}

function areNamedAsReadings(one: readonly string[], other: readonly string[]): boolean {
  const [first, second] = [one, other].map((keys) => keys.map(roleOfKey).find(Boolean));
  const isPair = (truth: readonly string[], prediction: readonly string[]): boolean =>
    mayHoldTruth(truth[0] ?? "") && mayHoldPrediction(prediction[0] ?? "");
  return first !== second || isPair(one, other) || isPair(other, one);
}

function refusal(source: string, name: string, one: Steps, other: Steps, fork: number): Error {
  // Every record of a list of documents has the same two readings.
  const asPath = (steps: Steps): string => {
    const general = steps.map((step, at) => (typeof step === "number" && at !== fork ? "*" : step));
    return formatSteps(fork > 0 && general[0] === "*" ? general.slice(1) : general);
  };
  const both = asPath(one.with(fork, "*"));
  // In a field mapping a last `*` stands for the rows, so one that stands for lists needs `[]`.
  const joining =
    both === asPath(other.with(fork, "*"))
      ? ` If both are parts of the document, give rows=${both.replace(/\*$/, "*[]")}.`
      : "";
  return new InputError(
    `${source}: ${formatSteps(one)} and ${formatSteps(other)} look like two readings of ${name}, so they are not joined. Choose one with --field-mapping rows=${asPath(one)} or rows=${asPath(other)}.${joining}`,
  );
}

/**
 * A truth and a prediction, or two people's labels, would make a label that holds every result twice.
 * `isJoined` tells the steps at which the user asked for every list.
 */
export function refuseTwoReadings(
  lists: readonly RowList[],
  { source, name }: { readonly source: string; readonly name: string },
  isJoined: (steps: Steps, fork: number) => boolean,
): void {
  if (lists.length < 2) return;
  const read = lists.slice(0, MOST_LISTS).map(({ steps, rows }) => ({
    steps,
    rows: rows().map((row) => ({ ...row, test: testOf(row) })),
  }));
  for (const [index, other] of read.entries()) {
    for (const one of read.slice(0, index)) {
      const fork = one.steps.findIndex((step, at) => step !== other.steps[at]);
      if (fork < 0 || isJoined(one.steps, fork)) continue;
      const isPart = (step: unknown): boolean => PART.test(foldHeading(String(step ?? "")));
      const isSameShape = one.steps.slice(fork + 1).join() === other.steps.slice(fork + 1).join();
      const areParts =
        (isPart(one.steps[fork]) && isPart(other.steps[fork])) ||
        (isPart(one.steps[fork - 1]) && isSameShape);
      if (
        areNamedAsReadings(
          one.steps.slice(fork).map(String),
          other.steps.slice(fork).map(String),
        ) ||
        (!areParts && shareMostResults(one.rows, other.rows))
      )
        throw refusal(source, name, one.steps, other.steps, fork);
    }
  }
}
