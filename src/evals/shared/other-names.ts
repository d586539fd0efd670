import { foldKey } from "../../core/misnamed-keys.ts";
import { indexPhrases } from "../../lab/fold-text.ts";
import { fieldOfHeading } from "../../lab/headings.ts";

/** Beyond the headings that import knows. */
const BY_KEY = indexPhrases(
  {
    name: "label",
    value: "reading|amount|quantity",
    range: "ref range text|normal|interval|ref value|ref values",
    flag: "abnormal|abnormality",
    analyte: "analyte code|canonical name",
    number: "number|numeric|numeric value|value numeric|value number|num",
    finding: "finding",
    comparator: "operator|sign|comparison|qualifier",
    ucum: "ucum code|unit ucum|unit code",
    loinc: "code|loinc id|loinc number",
    accept: "accepted|acceptable|accepted codes|alternatives|also",
    low: "lo|low value|min value",
    high: "hi|high value|max value",
    interpretation: "interp|classification|assessment",
    bbox: "bounding box",
  },
  foldKey,
);

/**
 * Reads a key as a field of a lab row. `counterparts` says what an eval calls those fields that it
 * does not have under the same name.
 */
export function otherNames(
  counterparts: Readonly<Record<string, string>> = {},
): (key: string) => string[] {
  return (key) => {
    const field = fieldOfHeading(key) ?? BY_KEY.get(foldKey(key));
    return field ? [field, counterparts[field] ?? field] : [];
  };
}
