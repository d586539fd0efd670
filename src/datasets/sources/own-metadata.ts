import { caseMetadataSchema } from "../../core/case-metadata.ts";
import { fieldOfHeading, foldHeading } from "../../lab/headings.ts";
import { mayIdentifyPerson } from "../../lab/personal-data.ts";
import { cellText, isNested, toPlainJson } from "./cell.ts";
import { FACT_KEYS, roleOfKey } from "./record-keys.ts";

/** They describe a file or a run, and `item` and `confirmedLabels` are ours. */
const BOOKKEEPING =
  /^(id|.*hash|sha\d*|formatversion|schema|.*tokens|success|ok|cached|attempts?|retries|currency|runid|strategy|pipeline|prompt.*|temperature|warnings|input|output|item|confirmedlabels|labelstamp|parameters|proto|constructor)$/;

/** Whether a key that has no meaning to us may say something of a document. */
export function isOwnKey(key: string): boolean {
  const folded = foldHeading(key);
  return (
    folded !== "" &&
    !Object.hasOwn(caseMetadataSchema.shape, key) &&
    !fieldOfHeading(key) &&
    !roleOfKey(key) &&
    !BOOKKEEPING.test(folded) &&
    !Object.values(FACT_KEYS).some((pattern) => pattern.test(folded))
  );
}

function isPlain(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every(isPlain);
  return !isNested(value) && cellText(value) !== "";
}

/** The keys of the user's own, such as `lab`, by which reports can slice. */
export function ownMetadata(fields: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const kept = Object.entries(fields).filter(([key, value]) => isPlain(value) && isOwnKey(key));
  return toPlainJson(Object.fromEntries(kept));
}

/** Metadata travels with runs to reports and Langfuse, so these keys are kept only on request. */
export function personalKeysIn(
  metadata: Readonly<Record<string, unknown>>,
  wanted: readonly string[] = [],
): string[] {
  return Object.keys(metadata).filter(
    (key) => isOwnKey(key) && !wanted.includes(key) && mayIdentifyPerson(key, metadata[key]),
  );
}

export function withoutKeys(
  fields: Readonly<Record<string, unknown>>,
  keys: readonly string[],
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}
