import { quoteReply } from "../../core/reply-fault.ts";
import { isWellFormedLoinc } from "../../lab/loinc-code.ts";
import type { RowImport } from "../../lab/row-import.ts";
import { otherNames } from "../shared/other-names.ts";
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

/** Many services call their HTTP status `code`. */
function findReplyFault(reply: Readonly<Record<string, unknown>>): string | undefined {
  const isStatus = typeof reply.code !== "object" && /^[45]\d\d$/.test(String(reply.code));
  return isStatus ? `it reports an error, ${quoteReply(reply)}` : undefined;
}

export const datasetHooks = {
  rowImport,
  lintTruth,
  findReplyFault,
  fieldsMeantBy: otherNames({ loinc: "code" }),
};
