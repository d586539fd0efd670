import { numberColumn, type Table, tableOf, textColumn } from "../../report/formats/table.ts";
import type { Section } from "../../report/section.ts";
import { count, formatRate, formatShare } from "../../report/wording.ts";
import type { Interval } from "../../stats/sequential-interval.ts";
import type { DuelState } from "./duel-state.ts";
import type { DuelVerdict, Gain } from "./duel-verdict.ts";
import { rankingTable } from "./worth-labelling.ts";

const MOST_PATTERNS = 10;
const MOST_RANKED = 5;
const NOTHING = "–";

export const AUDIT_ADVICE =
  "Label each from its print, and verify it. A draft by either side would hide what both get wrong.";

const VERDICTS: Readonly<Record<Gain["verdict"], string>> = {
  pending: "No verdict yet",
  better: "B is better",
  worse: "B is worse",
  unclear: "No clear difference",
};

function formatGain(share: number): string {
  return `${share > 0 ? "+" : share < 0 ? "-" : ""}${formatRate(Math.abs(share))}`;
}

export function describeGain({ difference, low, high }: Gain): string {
  return `${formatGain(difference)} (95% interval ${formatGain(low)} to ${formatGain(high)})`;
}

function describeShare({ estimate, low, high }: Interval): string {
  return `${formatShare(estimate)} (${formatShare(low)} to ${formatShare(high)})`;
}

function nounsOf({ hasRows }: DuelState): { row: string; document: string } {
  return hasRows ? { row: "row", document: "document" } : { row: "answer", document: "case" };
}

export function describeProgress({ spent, left, budget }: DuelVerdict): string {
  const rest = left > 0 ? `${left} still to be asked` : "none left to ask";
  return `${count(spent, "ruling")} made for a budget of ${budget}, and ${rest}.`;
}

function verdictSentences(state: DuelState): string[] {
  const { verdict, critical, differing, ruled, countedDocuments } = state;
  const { row, document } = nounsOf(state);
  if (differing === 0) return [`There is nothing to rule on: they agree on every ${row}.`];
  const whole = state.hasRows ? "a document's rows" : "all cases";
  const reused = [
    state.answeredByLabels > 0 && `${state.answeredByLabels} by labels`,
    state.unreadable > 0 && `${state.unreadable} as unreadable, which counts for neither side`,
  ].filter((part) => part !== false);
  const progress = [
    describeProgress(state),
    ruled > 0 &&
      `${ruled} of the ${differing} are answered${reused.map((part) => `, ${part}`).join("")}.`,
  ].filter((part) => part !== false);
  if (countedDocuments === 0) return [`${VERDICTS[verdict]}. ${progress.join(" ")}`];
  return [
    `${VERDICTS[verdict]}. B's gain over A in right ${row}s is ${describeGain(state)} of ${whole}.`,
    `Critical errors: ${VERDICTS[critical.verdict]}. B's gain, in fewer of them, is ${describeGain(critical)}.`,
    `This rests on the first ${count(countedDocuments, document)}, in a random order, of those on which they differ.`,
    progress.join(" "),
  ];
}

function auditSentences(state: DuelState): string[] {
  const { audit, hasRows } = state;
  const { row, document } = nounsOf(state);
  if (!audit?.sharedErrors) {
    const open = audit?.cases.filter(({ isLabelled }) => !isLabelled).length;
    const next = open
      ? `The audit will estimate them once ${open} more are labelled.`
      : "An audit estimates them.";
    return [`Errors that both make are unseen, so this does not say how good either is. ${next}`];
  }
  const { cases, sharedErrors, accuracy } = audit;
  return [
    `In the audit of ${count(cases.length, `random ${document}`)}, both are wrong alike in ${describeShare(sharedErrors)} of the ${row}s.`,
    accuracy
      ? `With those, A has ${describeShare(accuracy[0])} of ${hasRows ? "a document's rows" : "the answers"} right, and B ${describeShare(accuracy[1])}.`
      : "Each side's accuracy follows once their differences are ruled on.",
  ];
}

export function verdictSection(state: DuelState): Section {
  const { a, b, documents, differing, differingDocuments, rows } = state;
  const { row, document } = nounsOf(state);
  const spread = state.hasRows ? `, in ${differingDocuments} of ${count(documents, document)}` : "";
  return {
    title: VERDICTS[state.verdict],
    sentences: [
      `A is ${a.label} and B is ${b.label}, on ${state.dataset}.`,
      `They differ on ${differing} of ${count(rows, row)} (${formatShare(differing / Math.max(1, rows))})${spread}.`,
      ...verdictSentences(state),
      ...auditSentences(state),
    ],
  };
}

export function auditTable({ audit }: DuelState): Table {
  return tableOf(
    "To label for the audit",
    audit?.cases.filter(({ isLabelled }) => !isLabelled) ?? [],
    [textColumn("Case", ({ caseId }) => caseId)],
    [AUDIT_ADVICE],
  );
}

export function differencesSection(state: DuelState): Section {
  const { patterns, slices, failures, worthLabelling } = state;
  const hidden = patterns.length - MOST_PATTERNS;
  const tables = [
    tableOf(
      "How B differs from A",
      patterns.slice(0, MOST_PATTERNS),
      [
        numberColumn("Times", (pattern) => pattern.count),
        numberColumn("Critical", ({ critical }) => critical || ""),
        numberColumn("Cases", ({ cases }) => cases),
        textColumn("Pattern", ({ description }) => description),
        textColumn(
          "Example: A → B",
          ({ example: { caseId, row, a, b } }) =>
            `${row ?? caseId}: ${a ?? NOTHING} → ${b ?? NOTHING}`,
        ),
      ],
      [
        "Each is worded as if A were right, which only a ruling can tell.",
        hidden > 0 && `${count(hidden, "smaller pattern")} not shown.`,
      ],
    ),
    tableOf("Where they differ", slices, [
      textColumn("Slice", ({ dimension, value }) => `${dimension}: ${value}`),
      numberColumn("Cases", ({ documents }) => documents),
      numberColumn("That differ", ({ differingDocuments }) => differingDocuments),
      numberColumn("Rows that differ", ({ differing, rows }) =>
        state.hasRows ? formatShare(differing / Math.max(1, rows)) : "",
      ),
      numberColumn("A failed", ({ failed }) => failed[0] || ""),
      numberColumn("B failed", ({ failed }) => failed[1] || ""),
    ]),
    tableOf("What each fails on", failures, [
      textColumn("Run", ({ run }) => run),
      numberColumn("Cases", ({ cases }) => cases),
      textColumn("Failure", ({ kind }) => kind),
      textColumn("Example", ({ example }) => example && `${example.caseId}: ${example.message}`),
    ]),
    rankingTable(worthLabelling, MOST_RANKED),
  ];
  return { title: "Differences", tables };
}
