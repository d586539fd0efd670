import type { DuelRows } from "../../../core/eval.ts";
import { resultRowSchema } from "../../../lab/result-row.ts";
import { printedFields, withDatesJudged } from "../../recognition/scoring/duel-rows.ts";
import { type ChainRow, chainRowSchema } from "../schema.ts";
import { endToEndScoring } from "./end-to-end-scoring.ts";

const STEP_FIELDS = Object.keys(chainRowSchema.shape).filter(
  (key) => !(key in resultRowSchema.shape) && key !== "accept" && key !== "reasons",
);

/** A bundle is held to its own rows and needs no ruling, so a duel stops before that step. */
export const chainDuelRows: DuelRows = {
  readingOf: (row) => ({
    ...printedFields(row),
    ...Object.fromEntries(STEP_FIELDS.map((key) => [key, row[key] ?? null])),
  }),
  judge(rows, truth, comparator) {
    const { lastStep = "fhir" } = comparator.switches;
    const switches = { ...comparator.switches, lastStep: lastStep === "fhir" ? "range" : lastStep };
    const [output, label] = [
      { parameters: rows as ChainRow[] },
      { parameters: truth as ChainRow[] },
    ];
    return withDatesJudged(endToEndScoring.evaluate(output, label, { ...comparator, switches }));
  },
};
