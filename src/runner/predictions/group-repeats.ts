import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { count } from "../../report/wording.ts";
import type { StoredRecord } from "./read-records.ts";
import { findStated } from "./stated-facts.ts";

function statedOf({ data }: StoredRecord, fact: "repeat" | "model"): string | undefined {
  const [stated] = findStated([{ name: "", data }], fact);
  return stated && String(stated.value);
}

/**
 * A case that comes several times was repeated, if all were or the records say so. Otherwise it may
 * have been retried until it went well, and choosing among its records could flatter the run.
 */
export function groupRepeats(
  records: readonly StoredRecord[],
): Map<string | undefined, StoredRecord[]> {
  const groups = groupBy(
    records.filter(({ caseId }) => caseId),
    ({ caseId }) => caseId,
  );
  const isEven = new Set([...groups.values()].map(({ length }) => length)).size < 2;
  for (const [caseId, repeats] of groups) {
    if (repeats.length === 1) continue;
    const [numbers = [], models = []] = (["repeat", "model"] as const).map((fact) => [
      ...new Set(repeats.flatMap((record) => statedOf(record, fact) ?? [])),
    ]);
    const where = `The case "${caseId}" comes ${count(repeats.length, "time")} (${repeats[0].source}; ${repeats[1]?.source})`;
    if (models.length > 1)
      throw new InputError(
        `${where}, from ${models.join(" and ")}. Save each model's records as a file of its own.`,
      );
    if (numbers.length > 0 ? numbers.length < repeats.length : !isEven) {
      throw new InputError(
        `${where}, and not as a repeat of the whole run. Keep one record, or give each its own number as "repeat".`,
      );
    }
  }
  return groups;
}
