import type { Fault } from "../../../core/fault.ts";
import type { Verdict } from "../../../core/verdict.ts";
import type { CriticalKind } from "./harm/critical-kinds.ts";
import { SCORED_FIELDS } from "./judge-rows.ts";
import { explainRowFaults } from "./row-causes.ts";

const VALUE_KINDS = ["wrong-digit", "neighbour-row", "wrong-value"];

/** Where each harm of a paired row lies: in the first of these fields that is wrong. */
const FIELDS_OF_HARM: Readonly<Record<CriticalKind, readonly string[]>> = {
  "crosses-range": ["value", "unit", "range"],
  "power-of-ten": ["value", "unit"],
  comparator: ["value"],
  "other-finding": ["value"],
  "other-unit": ["unit", "value"],
  "misleading-range": ["range", "value"],
  "other-test": ["name", "value"],
  "other-specimen": ["specimen", "name", "value", "unit", "range"],
  "other-date": ["value", "date"],
  "missed-abnormal": ["name", "value"],
  "invented-abnormal": ["name", "value"],
};

function isHarm(kind: string): kind is CriticalKind {
  return Object.hasOwn(FIELDS_OF_HARM, kind);
}

/** A harm that no field shows goes to the first wrong one, so that it is never lost. */
function fieldOfHarm(kind: CriticalKind, { fields }: Verdict): string | undefined {
  const isWrong = (field: string): boolean => fields[field]?.agrees === false;
  return FIELDS_OF_HARM[kind].find(isWrong) ?? Object.keys(fields).find(isWrong);
}

/** A flag or a date is in no score, and is an error only where it does harm. */
function withOwnKinds(fault: Fault): Fault[] {
  const { verdict, field } = fault;
  if (field === undefined) return [fault];
  const all = verdict.errorKinds ?? [];
  const harms = all.filter((kind) => isHarm(kind) && fieldOfHarm(kind, verdict) === field);
  const isScored = verdict.outcome === "wrong" && SCORED_FIELDS.some((name) => name === field);
  if (!isScored && harms.length === 0) return [];
  const own = all.filter((kind) =>
    field === "value" ? VALUE_KINDS.includes(kind) : kind === `wrong-${field}`,
  );
  return [{ ...fault, kinds: [...own, ...harms], critical: harms.length > 0 }];
}

/** Gives each field of a row its own kinds and harm, and the causes that lab reports are known for. */
export function refineRowFaults(faults: readonly Fault[], verdicts: readonly Verdict[]): Fault[] {
  return explainRowFaults(faults.flatMap(withOwnKinds), verdicts);
}
