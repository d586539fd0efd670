import { z } from "zod";
import { foldText } from "../../../lab/fold-text.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import {
  askedRowSchema,
  askedText,
  claimedPage,
  modelRowSchema,
  onTruePages,
  optionalText,
  rowsOf,
} from "./shapes/model-row.ts";
import { defineVisionShape } from "./shapes/vision-shape.ts";

const panelSchema = z.object({
  id: optionalText,
  page: claimedPage,
  date: optionalText,
  specimen: optionalText,
});

type Panel = z.infer<typeof panelSchema>;

/** The panel that the row names, or else the page's, if all the headers there give one date. */
function dateOfHeader(
  page: number,
  named: Panel | undefined,
  panels: readonly Panel[],
): string | undefined {
  if (named?.page === page && named.date) return named.date;
  const dates = new Set(panels.flatMap((panel) => (panel.page === page && panel.date) || []));
  if (dates.size === 0) return named?.date;
  return dates.size === 1 ? [...dates][0] : undefined;
}

function fits(first: string | null | undefined, second: string | null | undefined): boolean {
  return !first || !second || first === second;
}

function detail({ unit, range, flag }: ResultRow): number {
  return [unit, range, flag].filter(Boolean).length;
}

/**
 * Keeps once a result that stands on two pages with the same date, in its fuller form. Equal rows
 * on one page are two results, as are equal values of two dates, units or specimens.
 */
function dropRepeats(rows: readonly ResultRow[]): ResultRow[] {
  const seen = new Map<string, { best: ResultRow; pages: Set<ResultRow["page"]> }[]>();
  for (const row of rows) {
    const key = JSON.stringify([foldText(row.name), row.value, row.date]);
    const results = seen.get(key) ?? [];
    seen.set(key, results);
    const same = results.find(
      ({ best, pages }) =>
        !pages.has(row.page) && fits(best.unit, row.unit) && fits(best.specimen, row.specimen),
    );
    if (!same) results.push({ best: row, pages: new Set([row.page]) });
    else if (detail(row) > detail(same.best)) same.best = row;
    same?.pages.add(row.page);
  }
  const kept = new Set([...seen.values()].flat().map(({ best }) => best));
  return rows.filter((row) => kept.has(row));
}

const panelsAndRows = {
  panels: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      page: z.number().int(),
      date: askedText,
      specimen: askedText,
    }),
  ),
  parameters: z.array(askedRowSchema.extend({ panel: askedText })),
};

export const unified = defineVisionShape({
  id: "unified",
  description:
    "One vision pass that describes the layout first, dates rows by panel and drops repeats",
  defaults: { model: "google/gemini-3.8-flash", pagesPerBatch: 8 },
  // A model writes the properties in this order, so it looks at the whole before the rows.
  // Anthropic may refuse, and bill, a request for a field called `reasoning`.
  askedSchema: z.object({ layout: z.string(), dates: z.string(), ...panelsAndRows }),
  askedSchemaFor: ({ text }) =>
    /[`"']reasoning[`"']/.test(text)
      ? z.object({ reasoning: z.string(), ...panelsAndRows })
      : undefined,
  replySchema: z.object({
    panels: rowsOf(panelSchema).default([]),
    parameters: rowsOf(modelRowSchema.extend({ panel: optionalText })),
  }),
  outputTokensPerPage: 1_600,
  toResults(reply, pages) {
    const panels = onTruePages(reply.panels, pages);
    const parameters = onTruePages(reply.parameters, pages).map(({ panel, ...row }) => {
      const candidates = panels.filter(({ id }) => id !== undefined && id === panel);
      const named = candidates.find(({ page }) => page === row.page) ?? candidates[0];
      const date = row.date ?? dateOfHeader(row.page, named, panels);
      return { ...row, date, specimen: row.specimen ?? named?.specimen };
    });
    return { parameters };
  },
  finish: (merged) => ({ ...merged, parameters: dropRepeats(merged.parameters) }),
});
