import { isRecord } from "../core/canonical-json.ts";
import { type CaseMetadata, caseMetadataSchema } from "../core/case-metadata.ts";
import { mayIdentifyPerson } from "../lab/personal-data.ts";

const USUAL_DIMENSIONS = ["language", "kind", "scenario", "tag"];
/** We write these ourselves, and they say nothing of a document. */
const OUR_KEYS = new Set([
  ...Object.keys(caseMetadataSchema.shape),
  ...["tag", "item", "confirmedLabels", "keepAreas", "promptName", "generatedAt"],
]);
/** So many slices are worth reading however few cases each has. */
const FEW_VALUES = 5;
const MOST_VALUES = 30;

export function sliceValues(metadata: CaseMetadata, dimension: string): string[] {
  const key = dimension === "tag" ? "tags" : dimension;
  const values = Object.hasOwn(metadata, key) ? [metadata[key]].flat() : [];
  return [
    ...new Set(values.filter((value) => (value ?? "") !== "" && !isRecord(value)).map(String)),
  ];
}

function isPersonal(key: string, value: unknown): boolean {
  return !OUR_KEYS.has(key) && mayIdentifyPerson(key, value);
}

/** For a report that is passed around. */
export function withoutPersonal(metadata: CaseMetadata, asked: readonly string[]): CaseMetadata {
  return Object.fromEntries(
    Object.entries(metadata).filter(
      ([key, value]) => asked.includes(key) || !isPersonal(key, value),
    ),
  );
}

/** Whether the key puts cases into groups, which an id or a measurement does not. */
function groupsCases(cases: readonly CaseMetadata[], key: string): boolean {
  const values = cases.flatMap((metadata) => sliceValues(metadata, key));
  const distinct = new Set(values).size;
  const isSerial =
    distinct > 1 && distinct === values.length && values.every((one) => /\d/.test(one));
  return !isSerial && distinct <= Math.min(MOST_VALUES, Math.max(FEW_VALUES, values.length / 2));
}

/** The usual ones, those of the user's own keys that are useful and safe to show, and any asked for. */
export function chooseDimensions(
  cases: readonly CaseMetadata[],
  asked: readonly string[],
): string[] {
  const own = [...new Set(cases.flatMap(Object.keys))].filter(
    (key) =>
      !OUR_KEYS.has(key) &&
      groupsCases(cases, key) &&
      !cases.some((metadata) => isPersonal(key, metadata[key])),
  );
  return [...new Set([...USUAL_DIMENSIONS, ...own.sort(), ...asked])];
}
