import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import { listSome } from "../report/wording.ts";
import type { DocumentCase } from "../store/dataset.ts";
import { hasDocumentExtension } from "../store/document-files.ts";

/** Excel cuts a sheet's name to this length. */
const LONGEST_SHEET_NAME = 31;

/** A source may give a whole path, from any system. */
export function caseIdOf(documentName: string): string {
  const name = documentName.normalize("NFC").split(/[/\\]/).filter(Boolean).at(-1) ?? "";
  return hasDocumentExtension(name) ? name.slice(0, name.lastIndexOf(".")) : name;
}

/** Finds a case by file name, with or without its extension, and in any case if that is unique. */
export function caseFinder<Case extends { readonly id: string }>(
  documents: readonly Case[],
): (names: readonly string[]) => Case | undefined {
  const byId = new Map(documents.map((document) => [document.id, document]));
  const byFoldedId = groupBy(documents, ({ id }) => id.toLowerCase());
  const bySheetName = groupBy(documents, ({ id }) => id.slice(0, LONGEST_SHEET_NAME));

  function find(name: string): Case | undefined {
    const id = caseIdOf(name);
    const exact = byId.get(id) ?? byId.get(name);
    if (exact) return exact;
    const similar = byFoldedId.get(id.toLowerCase()) ?? bySheetName.get(id) ?? [];
    if (similar.length < 2) return similar[0];
    throw new InputError(
      `The name "${name}" fits ${listSome(similar.map((each) => each.id))} alike. Give the full file name in a file column.`,
    );
  }

  return (names) => names.map(find).find(Boolean);
}

export function documentFinder(
  cases: readonly DocumentCase[],
): (names: readonly string[]) => DocumentCase | undefined {
  return caseFinder(cases.filter(({ documentPath }) => documentPath));
}
