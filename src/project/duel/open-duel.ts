import { z } from "zod";
import { isSameJson } from "../../core/canonical-json.ts";
import type { CaseFilter } from "../../core/case-filter.ts";
import type { ComparatorChoice } from "../../core/comparator.ts";
import { InputError } from "../../core/input-error.ts";
import { validate } from "../../core/validation.ts";
import type { Pair } from "../../decide/duel/find-differences.ts";
import { type RankedDocument, rankForLabelling } from "../../decide/duel/worth-labelling.ts";
import {
  type DuelRecord,
  duelId,
  readDuelRecord,
  writeDuelRecord,
} from "../../store/duel-record.ts";
import { readRulings } from "../../store/rulings.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Warned } from "../load-analyses.ts";
import { Duel } from "./duel.ts";
import { type Contest, findContenders, loadContest } from "./load-contest.ts";

const DEFAULT_BUDGET = 300;

export const duelSettingsSchema = z.object({
  /** How many rulings to ask for. The default is 300. */
  budget: z.number().int().min(1).optional(),
  /** How many random whole documents to have labelled, which shows the errors that both make. */
  audit: z.number().int().min(0).optional(),
  /** Of the documents' order. */
  seed: z.number().int().min(0).optional(),
});

export type DuelSettings = z.infer<typeof duelSettingsSchema>;

/** Together with the runs, these say which duel it is. */
export interface DuelScope {
  readonly comparator?: ComparatorChoice | undefined;
  readonly filter?: CaseFilter | undefined;
  /** Lets held-out cases into patterns and examples. */
  readonly heldOut?: boolean | undefined;
}

export type DuelOptions = DuelScope & DuelSettings;

function hasBegun(
  { directory, definition, documents }: Contest,
  { openedAt }: DuelRecord,
): boolean {
  const rulings = readRulings(directory, definition.evalId);
  return documents.some(({ hash }) => rulings.get(hash)?.some(({ at }) => at >= openedAt));
}

/** Whoever could choose the order or the plan after a look could choose the verdict. */
export function withSettings(
  contest: Contest,
  record: DuelRecord,
  given: DuelSettings,
): DuelRecord {
  const {
    budget = record.budget,
    audit = record.audit,
    seed = record.seed,
  } = validate(duelSettingsSchema, given, "The duel's settings");
  const isChanged = budget !== record.budget || seed !== record.seed;
  if (!isChanged) return { ...record, audit };
  if (!hasBegun(contest, record)) return { ...record, budget, plannedBudget: budget, audit, seed };
  if (seed === record.seed) return { ...record, budget, audit };
  throw new InputError(
    `Ruling has begun in the order of the seed ${record.seed}, and another order would be a second try at a verdict. Leave the seed out.`,
  );
}

/** The duel as it is stored, or as it would begin. It writes nothing. */
export async function viewDuel(
  workspace: Workspace,
  references: Pair<string>,
  options: DuelOptions = {},
  load: typeof loadContest = loadContest,
): Promise<Duel> {
  const contenders = await findContenders(workspace, references, options.comparator);
  const runs = contenders.runs.map(({ id }) => id) as [string, string];
  const scope = { runs, filter: options.filter ?? {}, comparator: contenders.comparator };
  const contest = load(workspace, contenders, runs, scope.filter);
  const stored = readDuelRecord(workspace, duelId(scope)) ?? {
    seed: 0,
    budget: DEFAULT_BUDGET,
    plannedBudget: DEFAULT_BUDGET,
    audit: 0,
    openedAt: new Date().toISOString(),
  };
  const record = withSettings(contest, { ...stored, ...scope, isClosed: undefined }, options);
  return new Duel(workspace, contest, record, options.heldOut);
}

export function storeDuel(workspace: Workspace, { id, record }: Duel): void {
  if (!isSameJson(readDuelRecord(workspace, id), record)) writeDuelRecord(workspace, record);
}

/** Sets two stored runs against each other, and keeps the settings for next time. It calls no pipeline. */
export async function openDuel(
  workspace: Workspace,
  references: readonly [a: string, b: string],
  options: DuelOptions = {},
): Promise<Duel> {
  const duel = await viewDuel(workspace, references, options);
  storeDuel(workspace, duel);
  return duel;
}

export interface LabellingAdvice {
  readonly documents: number;
  /** The unlabelled documents on which some runs differ. They are no fair sample. */
  readonly worthLabelling: readonly RankedDocument[];
}

/** Which unlabelled documents would tell most about these stored runs. It calls no pipeline. */
export async function rankDocuments(
  workspace: Workspace,
  references: readonly string[],
  { comparator, filter, heldOut }: DuelScope = {},
): Promise<LabellingAdvice & Warned> {
  const contenders = await findContenders(workspace, references, comparator);
  const contests = contenders.runs.flatMap((first, index) =>
    contenders.runs
      .slice(index + 1)
      .map((second) => loadContest(workspace, contenders, [first.id, second.id], filter)),
  );
  const open = contests.flatMap(({ documents, labelOf }) =>
    documents
      .filter(({ questions, side }) => questions.length > 0 && (heldOut || side !== "held-out"))
      .filter((document) => labelOf(document) === undefined),
  );
  const caseIds = contests.flatMap(({ documents }) => documents.map(({ caseId }) => caseId));
  return {
    documents: new Set(caseIds).size,
    worthLabelling: rankForLabelling(open),
    warnings: [...new Set(contests.flatMap(({ warnings }) => warnings))],
  };
}
