import { DOCUMENT_KINDS, type DocumentKind } from "../core/case-metadata.ts";
import type { GenerateRequest } from "../core/eval.ts";
import { createRandom } from "../core/random.ts";
import type { Language } from "../lab/language.ts";
import { type Damage, SEVERITIES } from "./capture/severity.ts";
import { type LayoutName, USUAL_LAYOUTS } from "./layout/layout-names.ts";
import type { GeneratorOptions } from "./options.ts";

/** A fixed number of pages, and perhaps of results on each. */
export interface Variant {
  readonly name: string;
  readonly pages: number;
  readonly resultsPerPage: number | undefined;
}

/** All that one document's bytes depend on. */
export interface DocumentPlan {
  readonly id: string;
  readonly seed: readonly number[];
  readonly language: Language;
  readonly layout: LayoutName;
  readonly kind: DocumentKind;
  readonly severity: Damage;
  readonly maxResults: number;
  readonly variant: Variant | undefined;
}

interface PlanRequest extends Pick<GenerateRequest, "count" | "seed"> {
  readonly languages: readonly Language[];
  readonly options: GeneratorOptions;
}

function orElse<Item>(chosen: readonly Item[], fallback: readonly Item[]): readonly Item[] {
  return chosen.length > 0 ? chosen : fallback;
}

/** Deals all the items, shuffles and deals again: shares stay even, and no two lists fall in step. */
function deal<Item>(
  items: readonly Item[],
  turn: number,
  ...deck: readonly (string | number)[]
): Item {
  const round = createRandom(...deck, Math.floor(turn / items.length)).shuffle(items);
  return round[turn % items.length] as Item;
}

function listVariants({ pages, paramsPerPage }: GeneratorOptions): (Variant | undefined)[] {
  if (pages.length === 0 && paramsPerPage.length === 0) return [undefined];
  return orElse(pages, [1]).flatMap((pageCount) =>
    orElse<number | undefined>(paramsPerPage, [undefined]).map((resultsPerPage) => ({
      name: resultsPerPage ? `${pageCount}p-${resultsPerPage}pp` : `${pageCount}p`,
      pages: pageCount,
      resultsPerPage,
    })),
  );
}

function caseId(index: number, plan: Omit<DocumentPlan, "id">, sameReport: boolean): string {
  if (!plan.variant) return `${String(index + 1).padStart(4, "0")}-${plan.language}-${plan.kind}`;
  return [plan.variant.name, index > 0 && index + 1, sameReport && plan.kind]
    .filter(Boolean)
    .join("-");
}

/**
 * `count` reports, each in every variant and, with `sameReport`, in every kind. A report depends on
 * its number and never on `count`.
 */
export function* planDocuments({
  count,
  seed,
  languages,
  options,
}: PlanRequest): Generator<DocumentPlan> {
  const { sameReport, maxResults } = options;
  const kinds = orElse<DocumentKind>(options.kind, sameReport ? DOCUMENT_KINDS : ["digital"]);
  for (let index = 0; index < count; index++) {
    // Each language meets each kind once in every `languages × kinds` reports.
    const place = index % languages.length;
    const round = Math.floor(index / languages.length);
    const language = languages[place] as Language;
    const ownKind = kinds[(place + round) % kinds.length] as DocumentKind;
    const layout = deal(orElse(options.layout, USUAL_LAYOUTS), index, seed, "layout");
    const severity = deal(orElse<Damage>(options.severity, SEVERITIES), index, seed, "severity");
    for (const variant of listVariants(options)) {
      for (const kind of sameReport ? kinds : [ownKind]) {
        const plan = { seed: [seed, index], language, layout, kind, severity, maxResults, variant };
        yield { ...plan, id: caseId(index, plan, sameReport) };
      }
    }
  }
}
