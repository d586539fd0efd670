import type { Cause, Fault } from "../../../core/fault.ts";
import { groupBy } from "../../../core/group-by.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { dayOf } from "../../../lab/same-day.ts";
import { sameRange, sameUnit, sameValue } from "../../../lab/same-meaning.ts";
import { causeInOtherCell, causeOfPage } from "./cell-causes.ts";

/** Fewer wrong values than this can all be slips. */
const FEWEST_IN_A_COLUMN = 3;

const SAME_MEANING: Readonly<Record<string, (first: string, second: string) => boolean>> = {
  value: sameValue,
  unit: sameUnit,
  range: sameRange,
};

const SAY_WHICH_COLUMN = "Tell the pipeline which column holds the current result.";

const PREVIOUS_COLUMN: Cause = {
  description: "The previous-value column is read in place of the current one",
  advice: SAY_WHICH_COLUMN,
};
const LATER_COLUMN: Cause = {
  description: "A later value is given for an earlier date",
  advice: "Ask for each column's date with its value.",
};
const OTHER_COLUMN: Cause = {
  description: "Most values of a document are other numbers, as from a previous-value column",
  advice: SAY_WHICH_COLUMN,
};
const EARLIER_LEFT_OUT: Cause = {
  description: "The results of earlier dates are left out",
  advice: "Ask for every dated column, or score only the latest date.",
};
const SECOND_VALUE: Cause = {
  description: "A test is given a second value, as from a previous-value column",
  advice: SAY_WHICH_COLUMN,
};
const OTHER_NAME: Cause = {
  description: "Rows are read under another name",
  advice: "Ask for names as printed, or score with a name mapping or the clinical comparator.",
};

type Explanation = Pick<Fault, "cause" | "reason">;

/** The verdicts of one document, with the lookups that its faults share. */
class Sheet {
  readonly #verdicts: readonly Verdict[];
  #byName: ReadonlyMap<string | undefined, readonly Verdict[]> | undefined;

  constructor(verdicts: readonly Verdict[]) {
    this.#verdicts = verdicts;
  }

  /** The other labelled rows of this name on this page, which are its other columns. */
  namesakesOf(verdict: Verdict): Verdict[] {
    this.#byName ??= groupBy(this.#verdicts, ({ label }) => label);
    const page = (verdict.expected ?? verdict.actual)?.page;
    return (this.#byName.get(verdict.label) ?? []).filter(
      (other) => other !== verdict && other.expected?.page === page,
    );
  }

  neighboursOf(verdict: Verdict): (Verdict | undefined)[] {
    const place = this.#verdicts.indexOf(verdict);
    return [this.#verdicts[place - 1], this.#verdicts[place + 1]];
  }
}

/** Positive if the first row's date is the later one. NaN unless both have one. */
function compareDates(first: Verdict, second: Verdict): number {
  return dayOf(first.fields.date?.expected).dayFirst - dayOf(second.fields.date?.expected).dayFirst;
}

function differsInCaseAtMost({ fields }: Verdict, field: string): boolean {
  const { agrees, expected, actual } = fields[field] ?? {};
  return agrees || expected?.toUpperCase() === actual?.toUpperCase();
}

function fromNeighbour(field: string): Cause {
  return {
    description: `The ${field} is taken from a neighbouring row`,
    advice: "Rows slip on skewed pages, and where a cell is empty or wraps.",
  };
}

/** A slip of one character stays the cause where it recurs, since it says more. */
function rewritten(field: string, usual: Cause): Cause {
  const advice = "Ask for the text as printed, or score with the clinical comparator.";
  if (!usual.orElse) return { ...usual, advice };
  const description = `The ${field} is rewritten in a form that means the same`;
  return { ...usual, advice, orElse: { description, advice } };
}

function ofField(fault: Fault, field: string, sheet: Sheet): Cause | undefined {
  const { verdict, kinds, cause } = fault;
  const { expected, actual } = verdict.fields[field] ?? {};
  if (!actual) return undefined;
  if (field === "page" && expected) return causeOfPage(Number(expected), Number(actual));
  const inOtherCell = causeInOtherCell(field, verdict);
  if (inOtherCell) return inOtherCell;
  if (expected && SAME_MEANING[field]?.(expected, actual)) return rewritten(field, cause);
  const holdsIt = (other: Verdict | undefined): boolean =>
    other?.fields[field]?.expected === actual;
  // A lower-cased G/l is often the g/l of the next row by chance.
  const maySlip = field === "range" || (field === "unit" && !differsInCaseAtMost(verdict, field));
  if (maySlip && sheet.neighboursOf(verdict).some(holdsIt)) return fromNeighbour(field);
  if (field !== "value" && field !== "date") return undefined;
  const source = sheet.namesakesOf(verdict).find(holdsIt);
  const order = source ? compareDates(verdict, source) * (field === "value" ? 1 : -1) : 0;
  if (order) return order > 0 ? PREVIOUS_COLUMN : LATER_COLUMN;
  return kinds.includes("neighbour-row") ? fromNeighbour(field) : undefined;
}

function ofWholeRow({ verdict, kinds }: Fault, sheet: Sheet): Cause | undefined {
  const read = sheet.namesakesOf(verdict).filter(({ actual }) => actual);
  if (read.length === 0) return undefined;
  if (verdict.outcome === "invented") return kinds.includes("duplicate") ? undefined : SECOND_VALUE;
  if (verdict.outcome !== "missed") return undefined;
  if (read.some((other) => compareDates(other, verdict) > 0)) return EARLIER_LEFT_OUT;
  return read.some((other) => compareDates(other, verdict) < 0) ? PREVIOUS_COLUMN : undefined;
}

/** A missed row and the invented one that it became are one row, misnamed. */
function findMisnamed(faults: readonly Fault[]): Map<Fault, Explanation> {
  const causes = new Map<Fault, Explanation>();
  for (const missed of faults) {
    const { label, counterpart } = missed.verdict;
    if (counterpart === undefined) continue;
    const twin = faults.find(({ verdict }) => verdict.actual?.index === counterpart);
    if (!twin || twin.verdict.label === label) continue;
    const description = `"${label}" is read as "${twin.verdict.label}"`;
    const cause = { description, advice: OTHER_NAME.advice, orElse: OTHER_NAME };
    causes.set(missed, { cause, reason: `read as "${twin.verdict.label}"` });
    causes.set(twin, { cause, reason: `stands for "${label}"` });
  }
  return causes;
}

/** Labels often lack the previous values, so a wrong column shows only in how many numbers differ. */
function isOtherColumn(faults: readonly Fault[], verdicts: readonly Verdict[]): boolean {
  const digitsOf = (text: string | null | undefined): string => text?.replace(/\D/g, "") ?? "";
  const strays = faults.filter(({ field, verdict }) => {
    // Another unit would explain another number.
    if (field !== "value" || !differsInCaseAtMost(verdict, "unit")) return false;
    const { fields } = verdict;
    const [expected, actual] = [digitsOf(fields.value?.expected), digitsOf(fields.value?.actual)];
    return expected !== "" && actual !== "" && expected !== actual;
  });
  if (strays.length < FEWEST_IN_A_COLUMN) return false;
  const pairs = verdicts.filter(({ expected, actual }) => expected && actual).length;
  const ways = new Set(strays.map(({ cause }) => cause.description)).size;
  return strays.length > pairs / 2 && ways > strays.length / 2;
}

/** Puts a cause that is particular to lab reports in place of the usual one, where there is a sign of it. */
export function explainRowFaults(faults: readonly Fault[], verdicts: readonly Verdict[]): Fault[] {
  const sheet = new Sheet(verdicts);
  const causes = findMisnamed(faults);
  for (const fault of faults) {
    const cause = fault.field ? ofField(fault, fault.field, sheet) : ofWholeRow(fault, sheet);
    if (cause && !causes.has(fault)) causes.set(fault, { cause });
  }
  const unexplained = faults.filter((fault) => !causes.has(fault));
  if (isOtherColumn(unexplained, verdicts)) {
    // That column's dates come with it, and some of its values equal a neighbour's by chance.
    const ofColumn = faults.filter(({ field }) => field === "value" || field === "date");
    for (const fault of ofColumn) causes.set(fault, { cause: OTHER_COLUMN });
  }
  return faults.map((fault) => (causes.has(fault) ? { ...fault, ...causes.get(fault) } : fault));
}
