import { userInfo } from "node:os";
import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import type { Answer } from "../../core/ruling.ts";
import { auditTable, differencesSection, verdictSection } from "../../decide/duel/duel-sections.ts";
import type { DuelState } from "../../decide/duel/duel-state.ts";
import { NO_FAIR_SAMPLE, rankingTable } from "../../decide/duel/worth-labelling.ts";
import { type DuelScope, openDuel, rankDocuments } from "../../project/duel/open-duel.ts";
import { renderPlainSection, renderPlainTables } from "../../report/formats/plain-text.ts";
import { count } from "../../report/wording.ts";
import { readJsonFile } from "../../store/text-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import type { Session } from "../session.ts";

const MOST_RANKED = 20;

interface DuelFlags extends ScoringFlags {
  readonly budget?: number;
  readonly audit?: number;
  readonly questions?: number;
  readonly rulings?: string;
  readonly by?: string;
  readonly draft?: boolean;
}

export function howToRule(id: string): string {
  return `To rule, run "recbench serve" and open Duels, or /duels/${id}.`;
}

function toText(state: DuelState): string {
  const { sentences = [] } = verdictSection(state);
  const { tables = [] } = differencesSection(state);
  return renderPlainSection({
    title: "",
    sentences: [...sentences, ...(state.left > 0 ? [howToRule(state.id)] : [])],
    tables: [auditTable(state), ...tables],
  });
}

async function rank(
  session: Session,
  flags: DuelFlags,
  runIds: string[],
  scope: DuelScope,
): Promise<number> {
  const { budget, audit, seed, questions, rulings, draft } = flags;
  const ofTwo = Object.entries({ budget, audit, seed, questions, rulings, draft });
  const [given] = ofTwo.find(([, value]) => value !== undefined) ?? [];
  if (given) throw new InputError(`--${given} is for a duel between two runs. Name only two.`);
  const { warnings, ...advice } = await rankDocuments(await session.workspace(), runIds, scope);
  session.warn(...warnings);
  session.result({ ...advice, note: NO_FAIR_SAMPLE }, () => {
    const { documents, worthLabelling } = advice;
    const heading = `The ${runIds.length} runs differ on ${count(worthLabelling.length, "unlabelled case")}, of ${documents} in all. To decide between two of them, name only those.`;
    return `${heading}\n\n${renderPlainTables([rankingTable(worthLabelling, MOST_RANKED)])}`;
  });
  return EXIT.done;
}

export const duel: Action<DuelFlags> = async (session, flags, references) => {
  const { comparator, filter, heldOut } = await readReportOptions(session, flags);
  const scope = { comparator, filter, heldOut };
  const runIds = await readRuns(session, references);
  const [a = "", b = ""] = runIds;
  if (runIds.length > 2) return rank(session, flags, runIds, scope);

  const { budget, audit, seed, rulings } = flags;
  const opened = await openDuel(await session.workspace(), [a, b], {
    ...scope,
    budget,
    audit,
    seed,
  });
  session.warn(...noEffect({ "--by": !rulings && flags.by }, "there are no --rulings to sign"));
  if (rulings !== undefined) {
    opened.rule(readJsonFile(rulings) as Answer[], flags.by ?? userInfo().username, rulings);
  }
  if (flags.draft) {
    const drafted = await opened.seedDrafts();
    session.note(
      `Drafted ${count(drafted.length, "label")}. Check the agreed rows before you verify one.`,
    );
  }
  const questions = flags.questions === undefined ? undefined : opened.questions(flags.questions);
  // Whoever reads only the questions stays blind.
  if (questions && rulings === undefined) {
    session.warn(...opened.contest.warnings);
    session.print(JSON.stringify({ questions }, null, 2));
    return EXIT.done;
  }
  const state = opened.state();
  const { warnings, ...data } = state;
  session.warn(...warnings);
  if (rulings === undefined) session.result(data, () => toText(state));
  else session.print(JSON.stringify({ ...data, questions }, null, 2));
  return EXIT.done;
};
