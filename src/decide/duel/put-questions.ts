import type { Options } from "../../core/ruling.ts";
import { type DuelDocument, hasFailure, pageOf, type Question } from "./find-differences.ts";
import type { Turn } from "./lineup.ts";

/** A question as a person or a script gets it. */
export interface DuelQuestion {
  readonly id: string;
  readonly caseId: string;
  /** Null where that side has no such row. */
  readonly options: Options;
  /** Those in which the options differ by meaning. */
  readonly fields: readonly string[];
  readonly page?: number | undefined;
  /** The case's input, where that is JSON. */
  readonly input?: unknown;
  /** The row is given already, and is right only if it is printed once more. */
  readonly isRepetition?: true | undefined;
  /** One side failed on this document, so all of the other's rows are asked. */
  readonly isOfWhole?: true | undefined;
}

function putQuestion(document: DuelDocument, question: Question): DuelQuestion {
  const { id, options, fields, indexes, copy } = question;
  const pages = indexes.flatMap(
    (index, side) => pageOf(document.sides[side]?.rows[index ?? -1]) ?? [],
  );
  return {
    id,
    caseId: document.caseId,
    options,
    fields,
    page: pages.length > 0 ? Math.min(...pages) : undefined,
    input: document.input,
    isRepetition: copy > 0 || undefined,
    isOfWhole: hasFailure(document) || undefined,
  };
}

export function openQuestions(turns: readonly Turn[], most: number): DuelQuestion[] {
  const questions = new Map<string, DuelQuestion>();
  for (const { document, open } of turns.flatMap(({ standings }) => standings)) {
    // A's rows come first in the list, and those that only B has last, which would tell the sides.
    const ordered = hasFailure(document) ? open : open.toSorted((x, y) => x.id.localeCompare(y.id));
    for (const question of ordered) {
      if (questions.size >= most) return [...questions.values()];
      if (!questions.has(question.id)) questions.set(question.id, putQuestion(document, question));
    }
  }
  return [...questions.values()];
}
