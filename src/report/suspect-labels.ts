import { groupBy } from "../core/group-by.ts";
import { isError, type Verdict } from "../core/verdict.ts";
import type { RunSummary } from "../store/run-format.ts";
import { type Doubt, withoutConfirmed } from "./confirmed-labels.ts";
import { documentsOf } from "./document-scores.ts";
import type { ScoredCase, ScoredRun } from "./score-case.ts";

export { confirmationOf, confirmedLabels } from "./confirmed-labels.ts";

/** A label against which independent pipelines agree. */
export interface SuspectLabel extends Doubt {
  readonly caseId: string;
  readonly label: string;
  readonly suggested: string | null;
  /** The fields that all of `runs` read alike: what may be written on their word. */
  readonly agreed: readonly string[];
  /** Ids of the runs that agree. */
  readonly runs: readonly string[];
  /** For each of `runs`, the repeat that was heard. */
  readonly repeats: readonly number[];
}

interface Voter {
  readonly run: RunSummary;
  readonly scored: ScoredCase;
}

type Claim = Omit<SuspectLabel, "caseId" | "agreed" | "runs" | "repeats">;

/** Pipelines that differ only in spaces have read the same. */
export function areReadAlike(first?: string | null, second?: string | null): boolean {
  return withoutSpaces(first) === withoutSpaces(second);
}

function withoutSpaces(text: string | null | undefined): string {
  return text?.replace(/\s/g, "") ?? "";
}

function overlaps(first: readonly string[], second: readonly string[]): boolean {
  return first.some((item) => second.includes(item));
}

/** Pipelines that share a model, an OCR or a member make the same mistakes, and are one voice. */
function areRelated(first: RunSummary, second: RunSummary): boolean {
  return (
    first.strategy === second.strategy ||
    overlaps(first.modelsRequested, second.modelsRequested) ||
    overlaps(first.ocr, second.ocr) ||
    overlaps(first.strategyIds.slice(1), second.strategyIds) ||
    overlaps(second.strategyIds.slice(1), first.strategyIds)
  );
}

function countVoices(voters: readonly Voter[]): number {
  const voices: RunSummary[] = [];
  const simplestFirst = voters.toSorted(
    (a, b) => a.run.strategyIds.length - b.run.strategyIds.length,
  );
  for (const { run } of simplestFirst) {
    if (!voices.some((voice) => areRelated(voice, run))) voices.push(run);
  }
  return voices.length;
}

function claimsOf({ key, label = key, outcome, fields }: Verdict): Claim[] {
  const side = outcome === "invented" ? "actual" : "expected";
  const [value, date] = [fields.value?.[side] ?? null, fields.date?.[side] ?? null];
  const row = { key, label, value, date, field: null, expected: null, suggested: null };
  if (outcome === "missed") return [{ ...row, kind: "unfound-row" }];
  if (outcome === "invented") {
    const suggested = (fields.value ?? Object.values(fields)[0])?.actual ?? null;
    return [{ ...row, kind: "unlabelled-row", suggested }];
  }
  if (outcome !== "wrong") return [];
  // Two pipelines that both leave a field empty have not read anything.
  return Object.entries(fields)
    .filter(([, { agrees, actual }]) => !agrees && actual)
    .map(([field, { expected, actual }]) => ({
      ...row,
      kind: "field",
      field,
      expected,
      suggested: actual,
    }));
}

function backsTruth({ scored }: Voter, claim: Claim): boolean {
  const verdict = scored.verdicts?.find(({ key }) => key === claim.key);
  if (claim.kind === "unlabelled-row") return verdict === undefined;
  if (claim.field === null) return verdict?.outcome !== "missed";
  return verdict?.outcome === "correct" || verdict?.fields[claim.field]?.agrees === true;
}

/** Their key says that they agree on the name, whatever capitals each gave it. */
function agreedFields([first, ...others]: readonly [Verdict, ...Verdict[]]): string[] {
  return Object.entries(first.fields)
    .filter(
      ([name, { actual }]) =>
        actual === first.label ||
        others.every(({ fields }) => areReadAlike(fields[name]?.actual, actual)),
    )
    .map(([name]) => name);
}

function suspectsInCase(caseId: string, voters: readonly [Voter, ...Voter[]]): SuspectLabel[] {
  const claims = voters.flatMap((voter) =>
    (voter.scored.verdicts ?? [])
      .filter(isError)
      .flatMap((verdict) => claimsOf(verdict).map((claim) => ({ voter, verdict, claim }))),
  );
  const identity = ({ claim }: { claim: Claim }): string =>
    JSON.stringify([claim.key, claim.kind, claim.field, withoutSpaces(claim.suggested)]);
  const suspects = [...groupBy(claims, identity).values()].flatMap((agreeing): SuspectLabel[] => {
    const [{ claim, verdict }, ...others] = agreeing;
    const voices = agreeing.length > 1 ? countVoices(agreeing.map(({ voter }) => voter)) : 1;
    if (voices < 2) return [];
    const against = countVoices(voters.filter((voter) => backsTruth(voter, claim)));
    // Rows are missed far more often than mislabelled, so one pipeline that finds it clears it.
    const isOutvoted = claim.kind === "unfound-row" ? against > 0 : against >= voices;
    if (isOutvoted) return [];
    const agreed =
      claim.kind === "unlabelled-row"
        ? agreedFields([verdict, ...others.map((other) => other.verdict)])
        : [claim.field ?? []].flat();
    const runs = agreeing.map(({ voter }) => voter.run.id);
    const repeats = agreeing.map(({ voter }) => voter.scored.repeat);
    const date = claim.kind !== "unlabelled-row" || agreed.includes("date") ? claim.date : null;
    return [{ ...claim, date, caseId, agreed, runs, repeats }];
  });
  return withoutConfirmed(suspects, voters[0].scored);
}

const KIND_ORDER: readonly SuspectLabel["kind"][] = ["field", "unlabelled-row", "unfound-row"];

/** The likeliest first. The runs must have been scored with their verdicts. */
export function findSuspectLabels(runs: readonly ScoredRun[]): SuspectLabel[] {
  if (runs.length < 2) return [];
  const voters = runs.flatMap(({ run, cases }) =>
    [...documentsOf(cases).values()].flatMap((document) => {
      // A pipeline that found nothing at all could not read the document, and has no opinion.
      const scored = document.find(
        ({ status, outcomes }) =>
          status === "ok" && (outcomes.correct || outcomes.wrong || outcomes.invented),
      );
      return scored ? [{ run, scored }] : [];
    }),
  );
  return [...groupBy(voters, ({ scored }) => `${scored.truthHash}:${scored.caseId}`).values()]
    .flatMap((ofCase) => suspectsInCase(ofCase[0].scored.caseId, ofCase))
    .sort(
      (a, b) =>
        KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || b.runs.length - a.runs.length,
    );
}
