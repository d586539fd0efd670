import { expect, test } from "vitest";
import { localStrategies } from "../../src/evals/recognition/strategies/local/local-strategies.ts";
import {
  LAYOUT_NAMES,
  type LayoutName,
  USUAL_LAYOUTS,
} from "../../src/generator/layout/layout-names.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { LANGUAGES } from "../../src/lab/language.ts";
import { sum } from "../../src/stats/summary.ts";
import { evaluate } from "../scoring/evaluate.ts";
import { runStrategy } from "../support/run-strategy.ts";
import { numbersTo, planOf, saveDocument } from "./support.ts";

/**
 * Each lies just under the reader's composite on these few reports. Raise it as the reader gains.
 * A family's place here seeds its reports, so add a new one at the end, where it moves no other.
 */
const FLOORS: Record<LayoutName, number> = {
  classic: 0.99,
  grid: 0.99,
  branded: 0.99,
  typewriter: 0.99,
  "colour-bars": 0.99,
  cumulative: 0.99,
  "two-up": 0.99,
  "split-results": 0.99,
  annotated: 0.94,
  bilingual: 0.99,
  summary: 0.99,
  tiered: 0.99,
  departments: 0.99,
  portal: 0.95,
  limits: 0.99,
  differential: 0.99,
  halftone: 0.99,
  narrow: 0.99,
  "small-print": 0.99,
  "name-last": 0.99,
  flowsheet: 0.99,
  "unit-headings": 0.99,
  marked: 0.99,
  sparse: 0.99,
  cards: 0.94,
  running: 0.99,
  stacked: 0.99,
  "two-units": 0.99,
  form: 0.98,
  log: 0.99,
  letter: 0.99,
  gauges: 0.99,
  "held-out-1": 0.99,
  "public-hospital": 0.99,
  "held-out-3": 0.99,
  "held-out-4": 0.98,
  "held-out-5": 0.87,
  "test-by-test": 0.99,
  "held-out-2": 0.99,
  "held-out-6": 0.44,
};

/** Only a number leaves this function, so that a failure shows no row of a held-out layout. */
async function composite(layout: LayoutName, report: number): Promise<number> {
  const turn = Object.keys(FLOORS).indexOf(layout);
  const language = LANGUAGES[(turn + report) % LANGUAGES.length];
  const { files, rows } = await renderDocument(
    planOf({ layout, language, seed: [turn, report], maxResults: 24 }),
  );
  const { output } = await runStrategy("local-text", saveDocument(files[0]!), {
    strategies: localStrategies,
  });
  return evaluate([...rows], output?.parameters ?? []).scores.composite!;
}

test.each(LAYOUT_NAMES)(
  "the text layer of the %s layout is read no worse than its floor",
  async (layout) => {
    // One report shows a fall from a perfect reading. A partial one varies more, and takes two.
    const isSettled = USUAL_LAYOUTS.includes(layout) || FLOORS[layout] >= 0.99;
    const reports = numbersTo(isSettled ? 1 : 2);
    const scores = await Promise.all(reports.map((report) => composite(layout, report)));
    expect(sum(scores) / scores.length).toBeGreaterThanOrEqual(FLOORS[layout]);
  },
);
