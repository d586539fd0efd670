import { isWellFormedLoinc } from "../../lab/loinc-code.ts";
import type { RowImport } from "../../lab/row-import.ts";
import type { LoincTruth } from "./schema.ts";

const rowImport: RowImport = {
  needs: ["name"],
  toCases: (rows, language) =>
    rows.map(({ name, unit, specimen, category, loinc, accept }) => ({
      input: { name, unit, specimen, category, language },
      expectedOutput: loinc ? { code: loinc, accept } : undefined,
    })),
};

function lintTruth({ code, accept }: LoincTruth): string[] {
  return [...(code ? [code] : []), ...(accept ?? [])]
    .filter((each) => !isWellFormedLoinc(each))
    .map((each) => `"${each}" is no LOINC code: its form or check digit is wrong.`);
}

export const datasetHooks = { rowImport, lintTruth };
