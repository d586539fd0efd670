import { isRecord } from "../../core/canonical-json.ts";
import { groupBy } from "../../core/group-by.ts";
import { chooseDimensions, sliceValues } from "../../report/slice-dimensions.ts";
import { sum } from "../../stats/summary.ts";
import { wholeRow } from "../errors/analyse-errors.ts";
import { groupFaults } from "../errors/group-faults.ts";
import type { DuelDocument, Pair } from "./find-differences.ts";

export interface DifferencePattern {
  /** What `errors` would say of B, were A the label. It does not say who is right. */
  readonly description: string;
  readonly count: number;
  readonly cases: number;
  /** Those that could change a medical decision. */
  readonly critical: number;
  readonly example: {
    readonly caseId: string;
    readonly row: string | null;
    readonly a: string | null;
    readonly b: string | null;
  };
}

export interface DifferenceSlice {
  readonly dimension: string;
  readonly value: string;
  readonly documents: number;
  readonly differingDocuments: number;
  readonly rows: number;
  readonly differing: number;
  readonly failed: Pair<number>;
}

export interface FailureGroup {
  readonly run: "A" | "B";
  readonly kind: string;
  readonly cases: number;
  /** Null where all of them are held out. */
  readonly example: { readonly caseId: string; readonly message: string } | null;
}

/** How two runs differ, from no label at all. */
export interface Differences {
  readonly rows: number;
  readonly patterns: readonly DifferencePattern[];
  readonly slices: readonly DifferenceSlice[];
  readonly failures: readonly FailureGroup[];
}

function findPatterns(documents: readonly DuelDocument[]): DifferencePattern[] {
  const faults = documents.flatMap((scored) => scored.faults.map((fault) => ({ scored, fault })));
  return groupFaults(faults).flatMap(({ cause, members }) => {
    const [first] = members;
    if (!first) return [];
    const { verdict, field } = first.fault;
    const textOf = (side: "expected" | "actual"): string | null =>
      field === undefined ? wholeRow(verdict, side) : (verdict.fields[field]?.[side] ?? null);
    const renamed = first.scored.sides[1].rows[verdict.counterpart ?? -1];
    const [a, b] = isRecord(renamed)
      ? [verdict.label ?? null, String(renamed.name)]
      : [textOf("expected"), textOf("actual")];
    return {
      description: cause.description.replace("the label", "A"),
      count: members.length,
      cases: new Set(members.map(({ scored }) => scored)).size,
      critical: members.filter(({ fault }) => fault.critical).length,
      example: {
        caseId: first.scored.caseId,
        row: (!renamed && verdict.label) || null,
        a,
        b,
      },
    };
  });
}

function findSlices(documents: readonly DuelDocument[]): DifferenceSlice[] {
  const described = documents.map(({ metadata }) => metadata);
  return chooseDimensions(described, []).flatMap((dimension) => {
    const members = documents.flatMap((document) =>
      sliceValues(document.metadata, dimension).map((value) => ({ document, value })),
    );
    return [...groupBy(members, ({ value }) => value)]
      .sort(([first], [second]) => first.localeCompare(second, "en", { numeric: true }))
      .map(([value, ofValue]): DifferenceSlice => {
        const total = (of: (document: DuelDocument) => number | boolean): number =>
          sum(ofValue.map(({ document }) => Number(of(document))));
        const failed = (side: 0 | 1): number => total(({ sides }) => sides[side].status !== "ok");
        return {
          dimension,
          value,
          documents: ofValue.length,
          differingDocuments: total(({ questions }) => questions.length > 0),
          rows: total(({ rows }) => rows),
          differing: total(({ questions }) => questions.length),
          failed: [failed(0), failed(1)],
        };
      });
  });
}

function findFailures(
  documents: readonly DuelDocument[],
  isOpen: (document: DuelDocument) => boolean,
): FailureGroup[] {
  return ([0, 1] as const).flatMap((side) => {
    const failed = documents.filter(({ sides }) => sides[side].status !== "ok");
    const kinds = groupBy(failed, ({ sides }) => sides[side].error?.kind ?? "unknown");
    return [...kinds].map(([kind, cases]): FailureGroup => {
      const shown = cases.find(isOpen);
      const message = shown?.sides[side].error?.message ?? "";
      const example = shown ? { caseId: shown.caseId, message } : null;
      return { run: side === 0 ? "A" : "B", kind, cases: cases.length, example };
    });
  });
}

/** A held-out case is counted, and is in no pattern or example unless those are opened. */
export function describeDifferences(
  documents: readonly DuelDocument[],
  isHeldOutOpen = false,
): Differences {
  const isOpen = ({ side }: DuelDocument): boolean => isHeldOutOpen || side !== "held-out";
  return {
    rows: sum(documents.map(({ rows }) => rows)),
    patterns: findPatterns(documents.filter(isOpen)),
    slices: findSlices(documents),
    failures: findFailures(documents, isOpen),
  };
}
