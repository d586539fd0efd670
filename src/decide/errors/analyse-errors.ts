import type { Comparator } from "../../core/comparator.ts";
import type { Verdict } from "../../core/verdict.ts";
import { documentsOf, meanScore } from "../../report/document-scores.ts";
import type { ReportedEval } from "../../report/eval-description.ts";
import { type HeldOutCases, heldOutIn, openPart } from "../../report/held-out.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { findFaults } from "./find-faults.ts";
import { type CaseFault, groupFaults } from "./group-faults.ts";
import { type Gain, gainOfMending } from "./mending-gain.ts";

const EXAMPLES = 3;
/** What stands for a whole row, where it has these fields. */
const ROW_FIELDS = ["value", "unit", "range"];

export interface ErrorEntry {
  readonly caseId: string;
  readonly repeat: number;
  readonly page: number | null;
  /** Null for a case that failed. */
  readonly row: string | null;
  /** The verdict's, by which Review opens the row. */
  readonly key: string | null;
  /** Null where the whole row is missed or invented. */
  readonly field: string | null;
  readonly expected: string | null;
  readonly got: string | null;
  readonly kind: string;
  /** `kind`, and any other by which it can be filtered. */
  readonly kinds: readonly string[];
  readonly critical: boolean;
  readonly reason: string | null;
  /** The description of its pattern. */
  readonly pattern: string;
}

export interface ErrorPattern extends Gain {
  readonly description: string;
  readonly count: number;
  readonly cases: number;
  readonly critical: number;
  readonly advice: string | null;
  /** From different cases, as far as it has several. `review` is a path in the web app. */
  readonly examples: readonly (ErrorEntry & { readonly review: string })[];
}

export interface ErrorFilter {
  /** An error needs one of them. */
  readonly kinds?: readonly string[] | undefined;
  readonly critical?: boolean | undefined;
}

export interface ErrorAnalysis {
  readonly runId: string;
  /** The primary score, of which each pattern's gain is. */
  readonly score: string;
  readonly mean: number | null;
  readonly cases: number;
  readonly repeats: number;
  /** While they are closed, all else here is of the other cases. */
  readonly heldOut: HeldOutCases | null;
  /** How many errors there are of each kind, whatever the filter. */
  readonly kinds: Readonly<Record<string, number>>;
  readonly errors: readonly ErrorEntry[];
  /** The largest first. */
  readonly patterns: readonly ErrorPattern[];
}

export function wholeRow({ fields }: Verdict, side: "expected" | "actual"): string | null {
  const names = fields.value && fields.name ? ROW_FIELDS : Object.keys(fields);
  return names.flatMap((name) => fields[name]?.[side] || []).join("  ") || null;
}

function toEntry({ scored, fault }: CaseFault, pattern: string): ErrorEntry {
  const { verdict, field, kinds, critical, reason } = fault;
  const side = (which: "expected" | "actual"): string | null => {
    if (verdict.reasons) return null;
    return field === undefined
      ? wholeRow(verdict, which)
      : (verdict.fields[field]?.[which] ?? null);
  };
  const isNoteItsOwn = !verdict.reasons && (critical || !verdict.critical);
  return {
    caseId: scored.caseId,
    repeat: scored.repeat,
    page: (verdict.expected ?? verdict.actual)?.page ?? null,
    row: verdict.label ?? (verdict.key || null),
    key: verdict.key || null,
    field: field ?? null,
    expected: side("expected"),
    got: side("actual"),
    kind: kinds[0] ?? verdict.outcome,
    kinds,
    critical,
    reason: [reason, isNoteItsOwn && verdict.note].filter(Boolean).join("; ") || null,
    pattern,
  };
}

function reviewPath(runId: string, { caseId, key, repeat }: ErrorEntry): string {
  const view = {
    case: caseId,
    ...(key && { row: key }),
    ...(repeat > 0 && { repeat: `${repeat}` }),
  };
  return `/review/${encodeURIComponent(runId)}?${new URLSearchParams(view)}`;
}

function countKinds(faults: readonly CaseFault[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { fault } of faults) {
    for (const kind of fault.kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort(([, first], [, second]) => second - first));
}

function chooseExamples(entries: readonly ErrorEntry[]): ErrorEntry[] {
  const chosen = new Set<ErrorEntry>();
  const cases = new Set<string>();
  for (const entry of entries) {
    if (chosen.size === EXAMPLES) break;
    if (!cases.has(entry.caseId)) chosen.add(entry);
    cases.add(entry.caseId);
  }
  const more = entries.slice(0, EXAMPLES).filter(({ repeat }) => repeat === entries[0]?.repeat);
  return [...new Set([...chosen, ...more])].slice(0, EXAMPLES);
}

/** Lists a run's errors and groups them by their likely cause. Its cases must have all their verdicts. */
export function analyseErrors(
  definition: ReportedEval,
  comparator: Comparator,
  whole: ScoredRun,
  { kinds = [], critical = false }: ErrorFilter = {},
): ErrorAnalysis {
  const { run, cases } = openPart(whole);
  const faultsByCase = new Map(cases.map((scored) => [scored, findFaults(definition, scored)]));
  const all = [...faultsByCase].flatMap(([scored, faults]) =>
    faults.map((fault) => ({ scored, fault })),
  );
  const chosen = all
    .filter(({ fault }) => fault.critical || !critical)
    .filter(({ fault }) => kinds.length === 0 || kinds.some((kind) => fault.kinds.includes(kind)))
    .map(({ scored, fault }, place) => ({ scored, fault, place }));
  const gainOf = gainOfMending(definition, comparator, faultsByCase);
  const errors = new Array<ErrorEntry>(chosen.length);
  const patterns = groupFaults(chosen).map(({ cause, members }): ErrorPattern => {
    const entries = members.map((member) => {
      const entry = toEntry(member, cause.description);
      errors[member.place] = entry;
      return entry;
    });
    return {
      description: cause.description,
      count: entries.length,
      cases: new Set(entries.map(({ caseId }) => caseId)).size,
      critical: entries.filter((entry) => entry.critical).length,
      ...gainOf(members),
      advice: cause.advice ?? null,
      examples: chooseExamples(entries).map((entry) => ({
        ...entry,
        review: reviewPath(run.id, entry),
      })),
    };
  });
  return {
    runId: run.id,
    score: definition.primaryScore,
    mean: meanScore(cases, definition.primaryScore),
    cases: documentsOf(cases).size,
    repeats: run.repeats,
    heldOut: heldOutIn([whole]),
    kinds: countKinds(all),
    errors,
    patterns,
  };
}
