import { groupBy } from "../core/group-by.ts";
import { isError, type Verdict } from "../core/verdict.ts";
import type { RunSummary } from "../store/run-format.ts";
import { type Doubt, withoutConfirmed } from "./confirmed-labels.ts";
import { documentsOf } from "./document-scores.ts";
import { openPart } from "./held-out.ts";
import { type KinGroup, Kinship, type Mistakes } from "./kinship.ts";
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

function suspectsInCase(voters: readonly [Voter, ...Voter[]], kinship: Kinship): SuspectLabel[] {
  const { caseId } = voters[0].scored;
  const countVoices = (some: readonly Voter[]): number =>
    kinship.countVoices(some.map(({ run }) => run));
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

function caseKeyOf({ scored }: Voter): string {
  return `${scored.truthHash}:${scored.caseId}`;
}

function mistakeOf({ key, outcome, fields }: Verdict): string {
  const misread = Object.entries(fields).filter(([, { agrees }]) => !agrees);
  return JSON.stringify([
    key,
    outcome,
    misread.map(([name, { actual }]) => [name, withoutSpaces(actual)]),
  ]);
}

function mistakesOf(heard: readonly Voter[]): Mistakes {
  return new Map(
    heard.map((voter) => [
      caseKeyOf(voter),
      new Set(voter.scored.verdicts?.filter(isError).map(mistakeOf)),
    ]),
  );
}

export interface Hearing {
  /** The likeliest first. */
  readonly suspectLabels: SuspectLabel[];
  readonly kinship: readonly KinGroup[];
}

/** The runs must have been scored with their verdicts. */
export function hearRuns(runs: readonly ScoredRun[]): Hearing {
  if (runs.length < 2) return { suspectLabels: [], kinship: [] };
  const voters = runs.map(openPart).flatMap(({ run, cases }) =>
    [...documentsOf(cases).values()].flatMap((document) => {
      // A pipeline that found nothing at all could not read the document, and has no opinion.
      const scored = document.find(
        ({ status, outcomes }) =>
          status === "ok" && (outcomes.correct || outcomes.wrong || outcomes.invented),
      );
      return scored ? [{ run, scored }] : [];
    }),
  );
  const byRun = [...groupBy(voters, ({ run }) => run.id)];
  const kinship = new Kinship(runs, new Map(byRun.map(([id, heard]) => [id, mistakesOf(heard)])));
  const suspectLabels = [...groupBy(voters, caseKeyOf).values()]
    .flatMap((ofCase) => suspectsInCase(ofCase, kinship))
    .sort(
      (a, b) =>
        KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || b.runs.length - a.runs.length,
    );
  return { suspectLabels, kinship: kinship.groups };
}
