import { z } from "zod";
import { isRecord, isSameJson } from "../../core/canonical-json.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import type { Place } from "../../core/place.ts";
import { type Answer, answerSchema, type Reading, type Ruling } from "../../core/ruling.ts";
import { validate } from "../../core/validation.ts";
import { auditDuel, drawForAudit } from "../../decide/duel/audit.ts";
import { type Differences, describeDifferences } from "../../decide/duel/describe-differences.ts";
import { auditWarnings, type DuelState, rulingWarnings } from "../../decide/duel/duel-state.ts";
import { type DuelVerdict, judgeDuel } from "../../decide/duel/duel-verdict.ts";
import type { DuelDocument, Question } from "../../decide/duel/find-differences.ts";
import { type Evidence, lineUp, type Turn, turnsWithin } from "../../decide/duel/lineup.ts";
import { type DuelQuestion, openQuestions } from "../../decide/duel/put-questions.ts";
import { rankForLabelling } from "../../decide/duel/worth-labelling.ts";
import { labelRuns } from "../../report/run-labels.ts";
import { listSome } from "../../report/wording.ts";
import { type DuelRecord, duelId } from "../../store/duel-record.ts";
import { readRulings, removeRuling, writeRuling } from "../../store/rulings.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Contest } from "./load-contest.ts";
import { placeQuestions } from "./place-questions.ts";
import { seedDrafts } from "./seed-drafts.ts";

const MOST_RANKED = 20;

const rulerSchema = z.string().trim().min(1, "give a name").max(100);

interface Asked {
  readonly document: DuelDocument;
  readonly question: Question;
}

/** Two runs and the labels as they were when it was opened, and the rulings as they are now. */
export class Duel {
  readonly id: string;
  readonly record: DuelRecord;
  readonly contest: Contest;
  readonly #workspace: Workspace;
  readonly #isHeldOutOpen: boolean;
  #differences: Differences | undefined;
  #asked: Map<string, Asked> | undefined;

  constructor(workspace: Workspace, contest: Contest, record: DuelRecord, isHeldOutOpen = false) {
    this.id = duelId(record);
    this.record = record;
    this.contest = contest;
    this.#workspace = workspace;
    this.#isHeldOutOpen = isHeldOutOpen;
  }

  verdict(): DuelVerdict {
    const { ownErrors: _, ...verdict } = judgeDuel(
      this.contest.documents,
      this.#lineUp(),
      this.record,
    );
    return verdict;
  }

  /** The verdict, with how the runs differ and what a reader should know. */
  state(): DuelState {
    const { contest, record } = this;
    const { definition, referee, documents, runs } = contest;
    const evidence = this.#evidence();
    const turns = this.#lineUp(evidence);
    const judgement = judgeDuel(documents, turns, record);
    const { ownErrors: _, ...verdict } = judgement;
    const labels = labelRuns(runs);
    const audited = drawForAudit(documents, record);
    const unlabelled = turns
      .flatMap(({ standings }) => standings.filter(({ isLabelled }) => !isLabelled))
      .map(({ document }) => document)
      .filter(({ side }) => this.#isHeldOutOpen || side !== "held-out");
    this.#differences ??= describeDifferences(documents, this.#isHeldOutOpen);
    return {
      ...verdict,
      id: this.id,
      a: { id: runs[0].id, label: labels.get(runs[0].id) ?? runs[0].id },
      b: { id: runs[1].id, label: labels.get(runs[1].id) ?? runs[1].id },
      eval: definition.evalId,
      dataset: contest.dataset.name,
      hasRows: referee.hasRows,
      audit: record.audit > 0 ? auditDuel(referee, audited, evidence, judgement) : null,
      ...this.#differences,
      worthLabelling: rankForLabelling(unlabelled).slice(0, MOST_RANKED),
      warnings: [
        ...contest.warnings,
        ...rulingWarnings(runs, turns, evidence, record),
        ...auditWarnings(runs, audited),
      ],
    };
  }

  /** The next that are open within the budget, a document's together. They name no run. */
  questions(most = Number.POSITIVE_INFINITY): DuelQuestion[] {
    return openQuestions(turnsWithin(this.#lineUp(), this.record.budget), most);
  }

  /** Stores all of the answers, or none if one is wrong. `source` names them in messages. */
  rule(answers: readonly Answer[], by: string, source = "The rulings"): void {
    const given = validate(z.array(answerSchema), answers, source);
    const { definition, directory } = this.contest;
    const common = { eval: definition.evalId, by: ruler(by), at: new Date().toISOString() };
    const asked = this.#find(given, source);
    refuseContradictions(given, source);
    const rulings = given.map(({ id, right = [], truth, unreadable }, index): Ruling => {
      const { document, question } = asked[index] as Asked;
      return {
        ...common,
        document: document.hash,
        question: id,
        options: question.options,
        copy: question.copy,
        right: [...new Set(right)].sort(),
        truth: truth === undefined ? undefined : this.#checkTruth(truth, `${source}, ${id}`),
        unreadable: unreadable || undefined,
      };
    });
    for (const ruling of rulings) writeRuling(directory, ruling);
  }

  /** Takes back this person's rulings on these questions. Anyone else's then stand. */
  undo(ids: readonly string[], by: string): void {
    const { definition, directory } = this.contest;
    const asked = this.#find(
      ids.map((id) => ({ id })),
      "The undo",
    );
    const common = { eval: definition.evalId, by: ruler(by) };
    for (const { document, question } of asked) {
      removeRuling(directory, { ...common, document: document.hash, question: question.id });
    }
  }

  /** Where the rows of a case's questions are printed, by question. A scan is read by OCR once. */
  async places(caseId: string, signal: AbortSignal): Promise<Record<string, Place[]>> {
    const document = this.contest.documents.find((one) => one.caseId === caseId);
    if (!document) throw new InputError(`The duel has no case "${caseId}".`);
    return placeQuestions(this.#workspace, this.contest, document, signal);
  }

  /**
   * Gives each unlabelled document that is ruled to its end a draft label, and returns their ids.
   * Those of the audit get none, since it would hide the errors that both make.
   */
  seedDrafts(): Promise<string[]> {
    const audited = new Set(drawForAudit(this.contest.documents, this.record));
    const standings = this.#lineUp().flatMap((turn) => turn.standings);
    return seedDrafts(
      this.contest,
      standings.filter(({ document }) => !audited.has(document)),
    );
  }

  #evidence(): Evidence {
    const { directory, definition, labelOf } = this.contest;
    const rulings = readRulings(directory, definition.evalId);
    return { labelOf, rulingsOn: ({ hash }) => rulings.get(hash) ?? [] };
  }

  #lineUp(evidence = this.#evidence()): Turn[] {
    return lineUp(this.contest.referee, this.contest.documents, evidence, this.record);
  }

  #find(named: readonly { readonly id: string }[], source: string): Asked[] {
    this.#asked ??= new Map(
      this.contest.documents.flatMap((document) =>
        document.questions.map((question) => [question.id, { document, question }]),
      ),
    );
    const known = this.#asked;
    const unknown = named.filter(({ id }) => !known.has(id)).map(({ id }) => `"${id}"`);
    if (unknown.length === 0) return named.flatMap(({ id }) => known.get(id) ?? []);
    throw new InputError(
      `${source}: this duel has no question ${listSome(unknown)}, so nothing was stored. Ask for its questions again.`,
    );
  }

  #checkTruth(truth: unknown, source: string): Reading {
    const { definition, referee } = this.contest;
    const typed = truth as Reading;
    const label = validate(definition.truthSchema, referee.labelOf([typed]), `${source}, "truth"`);
    const [row] = referee.rowsOfLabel(label);
    return referee.hasRows && isRecord(row) ? referee.readingOf(row) : typed;
  }
}

function refuseContradictions(answers: readonly Answer[], source: string): void {
  const contradicted = [...groupBy(answers, ({ id }) => id)]
    .filter(([, same]) => same.some((answer) => !isSameJson(answer, same[0])))
    .map(([id]) => `"${id}"`);
  if (contradicted.length === 0) return;
  throw new InputError(
    `${source}: there are different answers to ${listSome(contradicted)}, so nothing was stored. Keep one for each question.`,
  );
}

function ruler(name: string): string {
  return validate(rulerSchema, name, "The name of who rules");
}
