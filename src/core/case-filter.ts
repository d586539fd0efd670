import type { CaseMetadata } from "./case-metadata.ts";
import { InputError } from "./input-error.ts";
import { REMEDIES } from "./remedies.ts";

/** `--case`, `--tag`, `--exclude-tag` and `--limit`. */
export interface CaseFilter {
  readonly caseIds?: readonly string[] | undefined;
  /** A case needs one of them. */
  readonly tags?: readonly string[] | undefined;
  /** A case with one of them is left out, whatever else chooses it. */
  readonly excludeTags?: readonly string[] | undefined;
  readonly limit?: number | undefined;
}

interface Filterable {
  readonly id: string;
  readonly metadata: CaseMetadata;
}

/** A run may lack a tag that its dataset has, as when it left those very cases out. */
type TagTest = (tag: string) => boolean;

export function fitsTags(
  own: readonly string[] | null | undefined,
  { tags = [], excludeTags = [] }: CaseFilter,
): boolean {
  const has: TagTest = (tag) => own?.includes(tag) === true;
  return (tags.length === 0 || tags.some(has)) && !excludeTags.some(has);
}

function unknownTags(
  cases: readonly Filterable[],
  tags: readonly string[] = [],
  isInDataset?: TagTest,
): string[] {
  return tags.filter(
    (tag) => !cases.some(({ metadata }) => metadata.tags?.includes(tag)) && !isInDataset?.(tag),
  );
}

function lacksTags(where: string, tags: readonly string[]): string {
  return `${where} has no case tagged "${tags.join('" or "')}".`;
}

/** One of several tags may choose nothing while the others do, and must not pass unremarked. */
export function tagWarnings(
  cases: readonly Filterable[],
  { tags }: CaseFilter,
  where: string,
): string[] {
  const unknown = unknownTags(cases, tags);
  return unknown.length > 0 ? [`${lacksTags(where, unknown)} Check --tag.`] : [];
}

/** `where` names the dataset or run in messages. A misspelt id is an error, never an empty run. */
export function filterCases<Case extends Filterable>(
  cases: readonly Case[],
  { caseIds = [], tags = [], excludeTags = [], limit }: CaseFilter,
  where: string,
  isInDataset?: TagTest,
): Case[] {
  const wanted = new Set(caseIds.map((id) => id.normalize("NFC")));
  const known = new Set(wanted.size > 0 ? cases.map(({ id }) => id) : []);
  const unknown = [...wanted].filter((id) => !known.has(id));
  if (unknown.length > 0) {
    throw new InputError(`${where} has no case "${unknown.join('", "')}". ${REMEDIES.checkCase}`);
  }
  const misspelt = unknownTags(cases, excludeTags, isInDataset);
  if (misspelt.length > 0) {
    throw new InputError(`${lacksTags(where, misspelt)} Check --exclude-tag.`);
  }
  const chosen = cases
    .filter(({ id }) => wanted.size === 0 || wanted.has(id))
    .filter(({ metadata }) => fitsTags(metadata.tags, { tags }));
  if (chosen.length === 0 && tags.length > 0) {
    throw new InputError(`${lacksTags(where, tags)} Check --tag.`);
  }
  const kept = chosen.filter(({ metadata }) => fitsTags(metadata.tags, { excludeTags }));
  if (kept.length === 0 && chosen.length > 0) {
    throw new InputError(
      `${where} has no case left without those tagged "${excludeTags.join('" or "')}". Check --exclude-tag.`,
    );
  }
  return kept.slice(0, limit);
}
