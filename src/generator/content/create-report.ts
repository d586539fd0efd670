import { createRandom, type Random } from "../../core/random.ts";
import type { Analyte, Panel } from "../../lab/analytes/analyte.ts";
import type { Language } from "../../lab/language.ts";
import { PANEL_TITLES } from "../phrasebook/panel-titles.ts";
import { PHRASEBOOKS } from "../phrasebook/phrasebooks.ts";
import type { Laboratory } from "./laboratory.ts";
import { addDays, drawNotation, type Notation } from "./notation.ts";
import { drawOrder } from "./order.ts";
import { inventParties } from "./parties.ts";
import { isOutOfRange, type Part, type Report, type Sex, type Test, testsOf } from "./report.ts";
import { runTest } from "./run-test.ts";

export type ExtraResults = "none" | "second-unit" | "earlier-dates" | "summary";

export interface ReportRequest {
  /** Names the report: the same parts give the same report. */
  readonly seed: readonly (string | number)[];
  readonly language: Language;
  /** The exact number of results in each part. */
  readonly sizes: readonly number[];
  /** With `summary`, the first of several parts repeats results of the others. */
  readonly extraResults?: ExtraResults;
  readonly firstPanel?: Panel | undefined;
  readonly notation?: Partial<Notation>;
}

interface Visit {
  readonly date: string;
  readonly earlierDates: readonly string[];
  /** The tests still to run. */
  readonly order: Analyte[];
}

function planVisit(
  date: string,
  sex: Sex,
  random: Random,
  { extraResults, firstPanel }: ReportRequest,
): Visit {
  const count = extraResults === "earlier-dates" ? random.integer(2, 3) : 0;
  const earlierDates = Array.from({ length: count }, (_, index) =>
    addDays(date, -index * 120 - random.integer(20, 110)),
  );
  return { date, earlierDates, order: drawOrder(random, sex, firstPanel) };
}

function fillPart(
  size: number,
  visit: Visit,
  sex: Sex,
  request: ReportRequest,
  laboratory: Laboratory,
): Part {
  const sections: { title: string; tests: Test[] }[] = [];
  for (let room = size; room > 0; ) {
    const analyte = visit.order.shift();
    if (!analyte) throw new RangeError(`One blood draw cannot give ${size} results.`);
    const gaps = laboratory.random("gaps", analyte.id);
    const earlierDates = visit.earlierDates.filter(() => gaps.chance(0.7)).slice(0, room - 1);
    const secondUnit = request.extraResults === "second-unit" && room > 1;
    const test = runTest({ analyte, sex, date: visit.date, earlierDates, secondUnit }, laboratory);
    const title = PANEL_TITLES[analyte.panel][request.language];
    if (sections.at(-1)?.title !== title) sections.push({ title, tests: [] });
    sections.at(-1)?.tests.push(test);
    room -= test.results.length;
  }
  return { date: visit.date, sections };
}

/** Results out of range come first. They are copies, since each has a box of its own. */
function summarise(parts: readonly Part[], size: number, date: string, title: string): Part {
  const tests = testsOf(parts.filter((part) => part.date === date))
    .sort(
      (first, second) =>
        Number(isOutOfRange(second.results[0])) - Number(isOutOfRange(first.results[0])),
    )
    .slice(0, size)
    .map((test): Test => ({ ...test, results: [{ ...test.results[0] }] }));
  return { date, sections: [{ title, tests }] };
}

/** A report's content, before any layout. It is pure and quick, and serves every eval. */
export function createReport(request: ReportRequest): Report {
  const { language, extraResults } = request;
  const phrases = PHRASEBOOKS[language];
  const random: Laboratory["random"] = (...purpose) => createRandom(...request.seed, ...purpose);
  const notation = { ...drawNotation(random("notation"), phrases), ...request.notation };
  const laboratory = { language, phrases, notation, random };
  const parties = inventParties(random("parties"), phrases);
  const { sex } = parties.patient;

  const calendar = random("calendar");
  const collected = addDays("2022-01-01", calendar.integer(0, 3 * 365));
  const [firstSize = 0, ...laterSizes] = request.sizes;
  const hasSummary = extraResults === "summary" && laterSizes.length > 0;
  let visit = planVisit(collected, sex, calendar, request);
  const parts = (hasSummary ? laterSizes : request.sizes).map((size) => {
    // A report longer than one order goes on with an earlier visit, on a new page.
    if (visit.order.length < size) {
      const date = addDays(visit.earlierDates.at(-1) ?? visit.date, -calendar.integer(14, 60));
      visit = planVisit(date, sex, calendar, request);
    }
    return fillPart(size, visit, sex, request, laboratory);
  });

  return {
    ...parties,
    language,
    notation,
    collectionTime: `0${calendar.integer(7, 9)}:${calendar.integer(10, 59)}`,
    reported: addDays(collected, calendar.integer(0, 2)),
    parts: hasSummary ? [summarise(parts, firstSize, collected, phrases.summary), ...parts] : parts,
  };
}
