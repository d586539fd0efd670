import { noEffect } from "../core/no-effect.ts";
import { listSome } from "../report/wording.ts";
import type { Dataset } from "../store/dataset.ts";
import type { ImportedCase, ImportRequest } from "./import-request.ts";

const DESCRIBING_FLAGS = [
  ["--language", "language"],
  ["--kind", "kind"],
  ["--labelled-by", "labelledBy"],
] as const;

/** Warns of the options that do not reach the cases, as these will be written. */
export function unusedImportOptions(
  { documents, allowMissing, metadata = {} }: ImportRequest,
  cases: readonly ImportedCase[],
  dataset: Dataset,
): string[] {
  const isDocument = dataset.inputKind === "document";
  const { language, kind, labelledBy, tags, status } = metadata;
  const idsOf = (test: (imported: ImportedCase) => unknown): string =>
    listSome(cases.filter(test).map(({ id }) => id));
  const unlabelled = isDocument && idsOf(({ expectedOutput }) => expectedOutput === undefined);
  const filed = new Set(
    dataset.cases.flatMap((one) => (one.kind === "document" && one.truthPath ? one.id : [])),
  );
  const untouched = idsOf(
    ({ id, expectedOutput }) => expectedOutput === undefined && filed.has(id),
  );
  const described = { "--language": language, "--kind": kind, "--labelled-by": labelledBy };
  const overruled = DESCRIBING_FLAGS.flatMap(([flag, key]) => {
    const ids = metadata[key] && idsOf((imported) => imported.metadata[key] !== metadata[key]);
    return ids ? `${flag} does not apply to ${ids}, where the files say otherwise.` : [];
  });
  return [
    ...noEffect(
      cases.some(({ files }) => isDocument && !files)
        ? {}
        : { "--documents": documents, "--allow-missing": allowMissing },
      isDocument ? "the items hold their documents" : "this eval's cases have no documents",
    ),
    ...overruled,
    ...noEffect(
      untouched ? { "--tag": tags } : {},
      `no label is imported for ${untouched}, whose tags "recbench dataset tag" changes`,
    ),
    ...noEffect(
      unlabelled ? { ...described, "--draft": status } : {},
      `there is no label to note that in, for ${unlabelled}`,
    ),
  ];
}
