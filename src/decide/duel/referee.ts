import { isRecord, isSameJson } from "../../core/canonical-json.ts";
import type { Comparator } from "../../core/comparator.ts";
import type { BenchmarkEvalDefinition, DuelRows } from "../../core/eval.ts";
import type { Fault } from "../../core/fault.ts";
import type { Row } from "../../core/paired-rows.ts";
import type { Reading } from "../../core/ruling.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import { faultsInVerdicts } from "../errors/find-faults.ts";

/** All that a duel knows of an eval. To it, an answer without rows is one row. */
export interface Referee {
  readonly hasRows: boolean;
  rowsOf(output: unknown): readonly unknown[];
  /** A duel is not about pages, so these have none. */
  rowsOfLabel(label: unknown): readonly unknown[];
  readingOf(row: unknown): Reading;
  /** Each verdict says where its rows are in the two lists. */
  judge(rows: readonly unknown[], truth: readonly unknown[], input: unknown): readonly Verdict[];
  /** A label that has these readings. */
  labelOf(readings: readonly Reading[]): unknown;
  faultsIn(verdicts: readonly Verdict[]): readonly Fault[];
}

type Rules = Omit<Referee, "faultsIn">;

function listedRows(answer: unknown): readonly Row[] {
  return isRecord(answer) && Array.isArray(answer.parameters) ? answer.parameters : [];
}

function rowRules(hooks: DuelRows, comparator: Comparator): Rules {
  return {
    hasRows: true,
    rowsOf: listedRows,
    rowsOfLabel: (label) => listedRows(label).map((row) => ({ ...row, page: undefined })),
    readingOf: (row) => hooks.readingOf(row as Row),
    judge: (rows, truth) =>
      hooks
        .judge(rows as readonly Row[], truth as readonly Row[], comparator)
        .filter(({ outcome }) => outcome !== "out-of-scope"),
    labelOf: (parameters) => ({ parameters }),
  };
}

const THE_ANSWER = { index: 0 };
const PLAIN = { key: "answer", fields: {}, critical: false };

function answerRules(definition: BenchmarkEvalDefinition, comparator: Comparator): Rules {
  const readingOf = (output: unknown): Reading =>
    definition.outputToTruth?.(output) ?? output ?? {};

  function judgeAnswer(output: unknown, label: unknown, input: unknown): Verdict {
    // An abstention need not be a valid label.
    const truth = definition.truthSchema.safeParse(label);
    if (!truth.success || output === undefined) {
      return { ...PLAIN, outcome: isSameJson(readingOf(output), label) ? "correct" : "wrong" };
    }
    const { verdicts } = definition.evaluate(output, truth.data, { ...comparator, input });
    const errors = verdicts.filter(isError);
    const first = errors.find(({ critical }) => critical) ?? errors[0];
    if (!first) return { ...PLAIN, outcome: "correct" };
    return { ...first, outcome: first.outcome === "abstained" ? "abstained" : "wrong" };
  }

  return {
    hasRows: false,
    rowsOf: (output) => [output],
    rowsOfLabel: (label) => [label],
    readingOf,
    judge([output], [label], input) {
      if (label === undefined) {
        return output === undefined ? [] : [{ ...PLAIN, outcome: "invented", actual: THE_ANSWER }];
      }
      const verdict = judgeAnswer(output ?? definition.emptyOutput, label, input);
      return output === undefined
        ? [{ ...verdict, outcome: "missed", expected: THE_ANSWER, actual: undefined }]
        : [{ ...verdict, expected: THE_ANSWER, actual: THE_ANSWER }];
    },
    labelOf: ([reading]) => reading,
  };
}

export function refereeOf(definition: BenchmarkEvalDefinition, comparator: Comparator): Referee {
  const { duelRows } = definition;
  const rules = duelRows ? rowRules(duelRows, comparator) : answerRules(definition, comparator);
  return { ...rules, faultsIn: (verdicts) => faultsInVerdicts(definition, verdicts) };
}
