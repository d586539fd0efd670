import type { CaseMetadata } from "./case-metadata.ts";
import { InputError } from "./input-error.ts";
import { REMEDIES } from "./remedies.ts";

/** `--case`, `--tag` and `--limit`. */
export interface CaseFilter {
  readonly caseIds?: readonly string[] | undefined;
  /** A case needs one of them. */
  readonly tags?: readonly string[] | undefined;
  readonly limit?: number | undefined;
}

interface Filterable {
  readonly id: string;
  readonly metadata: CaseMetadata;
}

/** `where` names the dataset or run in messages. A misspelt id is an error, never an empty run. */
export function filterCases<Case extends Filterable>(
  cases: readonly Case[],
  { caseIds = [], tags = [], limit }: CaseFilter,
  where: string,
): Case[] {
  const wanted = new Set(caseIds.map((id) => id.normalize("NFC")));
  const known = new Set(wanted.size > 0 ? cases.map(({ id }) => id) : []);
  const unknown = [...wanted].filter((id) => !known.has(id));
  if (unknown.length > 0) {
    throw new InputError(`${where} has no case "${unknown.join('", "')}". ${REMEDIES.checkCase}`);
  }
  const kept = cases
    .filter(({ id }) => wanted.size === 0 || wanted.has(id))
    .filter(
      ({ metadata }) => tags.length === 0 || tags.some((tag) => metadata.tags?.includes(tag)),
    );
  if (kept.length === 0 && tags.length > 0) {
    throw new InputError(`${where} has no case tagged "${tags.join('" or "')}". Check --tag.`);
  }
  return kept.slice(0, limit);
}
