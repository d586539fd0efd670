import { ANALYTES } from "../../lab/analytes/catalogue.ts";
import type { RowImport } from "../../lab/row-import.ts";
import { otherNames } from "../shared/other-names.ts";
import type { Normalized } from "./schema.ts";

const rowImport: RowImport = {
  needs: ["name", "value"],
  toCases: (rows, language) =>
    rows.map(({ name, value, unit, range, specimen, targetUnit, ...meaning }) => {
      const { analyte, number, finding, comparator, ucum } = meaning;
      const isStated = [analyte, number, finding, ucum].some(Boolean);
      return {
        input: { name, value, unit, range, specimen, targetUnit, language },
        expectedOutput: isStated
          ? { analyte, value: number ?? finding, comparator, unit: ucum }
          : undefined,
      };
    }),
};

function lintTruth({ analyte }: Normalized): string[] {
  if (!analyte || ANALYTES.some(({ id }) => id === analyte)) return [];
  return [`The analyte "${analyte}" is not in the catalogue, so no built-in strategy can give it.`];
}

export const datasetHooks = {
  rowImport,
  lintTruth,
  fieldsMeantBy: otherNames({ name: "analyte", number: "value", finding: "value", ucum: "unit" }),
};
