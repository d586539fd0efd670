import { isRecord } from "../../core/canonical-json.ts";
import { itemIdOf } from "../../datasets/langfuse-items.ts";
import { caseFinder } from "../../datasets/match-documents.ts";
import { inputOf } from "../../datasets/sources/record-keys.ts";
import { fieldOfHeading } from "../../lab/headings.ts";
import { textAt } from "../../providers/json-path.ts";
import type { Dataset } from "../../store/dataset.ts";
import { hashJson } from "../../store/hash.ts";

/** Finds the ids of a dataset's cases by what another system calls them. */
export interface CaseNaming {
  exactly(name: string): string | undefined;
  /** Also by a document's path, or by the id of an exported item. */
  loosely(name: string): string | undefined;
  ofRecord(record: unknown): { readonly name?: string; readonly caseId: string | undefined };
}

/** A case's own id comes first, since a file name is often shared, and `id` may be a row number. */
function usualNames(record: unknown): string[] {
  const owners = [record, isRecord(record) && record.metadata].filter(isRecord);
  const named = owners
    .flatMap(Object.entries)
    .filter(([, value]) => /^(string|number)$/.test(typeof value));
  const isCaseKey = (key: string): boolean => /^case[_ -]?(id)?$/i.test(key);
  const tests = [
    isCaseKey,
    (key: string) => fieldOfHeading(key) === "file" && !isCaseKey(key),
    (key: string) => /^(id|input)$/i.test(key),
  ];
  const [ofCase = [], ofFile = [], others = []] = tests.map((test) =>
    named.filter(([key]) => test(key)).map(([, value]) => String(value)),
  );
  return ofCase.length > 0 ? [...ofCase, ...ofFile] : [...ofFile, ...others];
}

/** `idPath` says where a record names its case, if not under a usual key. */
export function caseNaming({ name, cases }: Dataset, idPath: string | undefined): CaseNaming {
  const ids = new Set(cases.map(({ id }) => id));
  const byItemId = new Map(cases.map(({ id }) => [itemIdOf(name, id), id]));
  const byInput = new Map(
    cases.flatMap((one) => (one.kind === "json" ? [[hashJson(one.line.input), one.id]] : [])),
  );
  const find = caseFinder(cases);
  const exactly = (text: string): string | undefined =>
    [text, text.normalize("NFC")].find((id) => ids.has(id));
  const loosely = (text: string): string | undefined =>
    exactly(text) ?? find([text])?.id ?? byItemId.get(text);
  return {
    exactly,
    loosely,
    ofRecord(record) {
      const names = idPath ? [textAt(record, idPath) ?? []].flat() : usualNames(record);
      const input = inputOf(record);
      const caseId =
        (input !== undefined && names.length === 0 ? byInput.get(hashJson(input)) : undefined) ??
        names.map(loosely).find(Boolean);
      return { ...(names[0] && { name: names[0] }), caseId };
    },
  };
}
