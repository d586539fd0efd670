import type { RowImport } from "../../lab/row-import.ts";
import { otherNames } from "../shared/other-names.ts";
import type { Interpreted } from "./schema.ts";

const rowImport: RowImport = {
  needs: ["range"],
  toCases: (rows, language) =>
    rows
      .filter(({ range }) => range)
      .map(({ range, value, unit, sex, age, low, high, interpretation }) => ({
        input: { range, value, unit, sex, age, language },
        expectedOutput: [low, high, interpretation].some((stated) => (stated ?? null) !== null)
          ? { low, high, interpretation: interpretation === "abnormal" ? "high" : interpretation }
          : undefined,
      })),
};

function lintTruth({ low, high }: Interpreted): string[] {
  const isReversed = typeof low === "number" && typeof high === "number" && low > high;
  return isReversed ? [`The lower bound ${low} is above the upper bound ${high}.`] : [];
}

export const datasetHooks = {
  rowImport,
  lintTruth,
  fieldsMeantBy: otherNames({ flag: "interpretation", status: "interpretation" }),
};
