import { createRandom, type Random } from "../core/random.ts";
import { createReport } from "./content/create-report.ts";
import { type ComposedPage, compose } from "./layout/compose.ts";
import { type Design, drawDesign, type Setting } from "./layout/design.ts";
import { FAMILIES } from "./layout/layout-names.ts";
import { RESULTS_PER_DOCUMENT } from "./options.ts";
import { PHRASEBOOKS } from "./phrasebook/phrasebooks.ts";
import type { DocumentPlan } from "./plan-documents.ts";

export interface TypesetReport {
  readonly setting: Setting;
  readonly pages: readonly ComposedPage[];
}

function partSizes(
  { variant, maxResults }: DocumentPlan,
  design: Design,
  random: Random,
): number[] {
  const { least } = RESULTS_PER_DOCUMENT;
  if (variant) {
    const perPage = variant.resultsPerPage ?? random.integer(least, Math.min(20, maxResults));
    return Array.from({ length: variant.pages }, () => perPage);
  }
  // A cumulative report spends its results on few lines, so it gets many.
  const total = random.integer(
    design.extraResults === "earlier-dates" ? Math.max(least, maxResults - 8) : least,
    maxResults,
  );
  const repeated = design.extraResults === "summary" ? Math.round(total / 4) : 0;
  return repeated > 0 ? [repeated, total - repeated] : [total];
}

/** The report and its pages, which are the same for every kind and severity. */
export function typeset(plan: DocumentPlan): TypesetReport {
  const { seed, language } = plan;
  const random: Setting["random"] = (...purpose) => createRandom(...seed, "layout", ...purpose);
  const design = {
    ...drawDesign(random("design"), language),
    ...FAMILIES[plan.layout](random("family")),
  };
  const { notation, extraResults, firstPanel } = design;
  const sizes = partSizes(plan, design, random("sizes"));
  const report = createReport({ seed, language, sizes, notation, extraResults, firstPanel });
  const setting = { design, report, phrases: PHRASEBOOKS[language], random };
  return { setting, pages: compose(setting, plan.variant !== undefined) };
}
