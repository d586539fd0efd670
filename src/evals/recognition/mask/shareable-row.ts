import { z } from "zod";
import { rowBoxSchema } from "../../../core/place.ts";
import { analyteById } from "../../../lab/analytes/catalogue.ts";
import { changeFields } from "../../../lab/change-fields.ts";
import { INTERPRETATIONS } from "../../../lab/interpret.ts";
import { isWellFormedLoinc } from "../../../lab/loinc-code.ts";
import { isFinding, readFinding } from "../../../lab/read-finding.ts";
import { unitReadings } from "../../../lab/read-unit.ts";
import { type ResultRow, type RowField, resultRowSchema } from "../../../lab/result-row.ts";
import { statedSpecimen } from "../../../lab/stated-specimen.ts";

const loincSchema = z.string().refine(isWellFormedLoinc);

/** What a row means, for the later steps. None can hold free text, and one that tries is dropped. */
const MEANINGS: Readonly<Record<string, z.ZodType>> = {
  analyte: z.string().refine((id) => analyteById(id)),
  number: z.number(),
  finding: z.string().refine((text) => /^\S+( \S+)?$/.test(text) && isFinding(readFinding(text))),
  comparator: z.enum(["<", "<=", ">", ">="]),
  ucum: z.string().refine((unit) => !unit.includes(" ") && unitReadings(unit).length > 0),
  loinc: loincSchema,
  accept: z.array(loincSchema),
  low: z.number(),
  high: z.number(),
  lowInclusive: z.boolean(),
  highInclusive: z.boolean(),
  interpretation: z.enum([...INTERPRETATIONS, "abnormal"]),
};

/**
 * A row with no key but those that a score reads, and no field whose print is `blanked`. Such a
 * field becomes unscored, since no pipeline could read it.
 */
export function shareableRow(row: ResultRow, blanked: readonly RowField[]): ResultRow {
  const { name, value, unit, range, flag, page, date, rangeFromBounds } = row;
  const meanings = Object.entries(MEANINGS).flatMap(([key, schema]) =>
    schema.nullable().safeParse(row[key]).success ? [[key, row[key]]] : [],
  );
  const unscored = [...new Set([...(row.unscored ?? []), ...blanked])];
  const known = {
    ...{ name, value, unit, range, flag, page, date, rangeFromBounds },
    ...Object.fromEntries(meanings),
    specimen: row.specimen ? statedSpecimen(row) : undefined,
    bbox: rowBoxSchema.safeParse(row.bbox).data,
    unscored: unscored.length > 0 ? unscored : undefined,
  };
  return resultRowSchema.parse(
    changeFields(known, Object.fromEntries(blanked.map((field) => [field, null]))),
  );
}
