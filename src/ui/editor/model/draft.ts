import { isRecord } from "../../../core/canonical-json.ts";
import type { CaseMetadata } from "../../../core/case-metadata.ts";
import type { RowBox } from "../../../core/place.ts";
import { factsSchema } from "../../../evals/recognition/fact.ts";
import { resultListSchema } from "../../../lab/result-row.ts";
import type { Label } from "../../../store/truth-file.ts";

/** A row or a fact exactly as its file has it, so that what the user does not touch stays. */
export interface Fields {
  readonly bbox?: RowBox | null | undefined;
  readonly [key: string]: unknown;
}

export interface Item {
  /** Lasts for as long as the editor is open, and is never stored. */
  readonly id: number;
  readonly list: "parameters" | "facts";
  readonly fields: Fields;
  /** The fact that this item is, or that this row was made from, with its place among the facts. */
  readonly fact?: { readonly position: number; readonly fields: Fields } | undefined;
  /** Set while the text comes from the page, and follows the box. Typing ends that. */
  readonly reading?: "wanted" | "done" | undefined;
}

/** A label in the form that the editor works on. Rows come before facts. */
export interface Draft {
  readonly items: readonly Item[];
  readonly metadata: CaseMetadata;
  /** The expected output as it was loaded, for the keys that the editor does not know. */
  readonly loaded: Readonly<Record<string, unknown>>;
}

const SHARED_WITH_FACT = ["name", "value", "unit", "range", "flag", "page", "bbox"];

export function textOf({ fields }: Item, key: string): string {
  return String(fields[key] ?? "");
}

export function pageOf({ fields }: Item): number {
  return Number(fields.page) || fields.bbox?.locatedOnPage || 1;
}

export function captionOf(item: Item): string {
  return textOf(item, item.list === "facts" ? "text" : "name");
}

/** Whether an output is a list of rows, or nothing yet. Any other is edited as JSON. */
export function holdsRows(expectedOutput: unknown): boolean {
  return expectedOutput === undefined || resultListSchema.safeParse(expectedOutput).success;
}

function factsOf(output: Draft["loaded"]): Fields[] | undefined {
  return factsSchema.safeParse(output.facts).success ? (output.facts as Fields[]) : undefined;
}

/** A fact that became a row is shown once, as that row. */
export function toDraft({ expectedOutput, metadata }: Label, firstId = 0): Draft {
  const loaded = isRecord(expectedOutput) ? expectedOutput : {};
  const unclaimed = new Map(
    factsOf(loaded)?.map((fields, position) => [position, { position, fields }]),
  );
  const rows = ((loaded.parameters ?? []) as Fields[]).map((fields) => {
    const fact = typeof fields.fact === "number" ? unclaimed.get(fields.fact) : undefined;
    if (fact) unclaimed.delete(fact.position);
    return { list: "parameters" as const, fields, fact };
  });
  const facts = [...unclaimed.values()].map((fact) => ({
    list: "facts" as const,
    fields: fact.fields,
    fact,
  }));
  return {
    items: [...rows, ...facts].map((item, index) => ({ ...item, id: firstId + index })),
    metadata: expectedOutput === undefined ? { status: "draft", ...metadata } : metadata,
    loaded,
  };
}

function factOf({ list, fields, fact }: Item): Fields {
  if (list === "facts") return fields;
  const shared = SHARED_WITH_FACT.map((key) => [key, fields[key] ?? undefined]);
  return { ...fact?.fields, ...Object.fromEntries(shared), page: fields.page ?? fact?.fields.page };
}

export function toLabel({ items, metadata, loaded }: Draft): Label {
  const stated = items
    .filter(({ fact }) => fact)
    .sort((first, second) => (first.fact?.position ?? 0) - (second.fact?.position ?? 0));
  const parameters = items
    .filter(({ list }) => list === "parameters")
    .map((item) => (item.fact ? { ...item.fields, fact: stated.indexOf(item) } : item.fields));
  const facts = factsOf(loaded) ? { facts: stated.map(factOf) } : {};
  return { expectedOutput: { ...loaded, parameters, ...facts }, metadata };
}
