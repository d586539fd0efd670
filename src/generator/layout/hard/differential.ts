import { analyteById } from "../../../lab/analytes/catalogue.ts";
import type { Language } from "../../../lab/language.ts";
import { bareName } from "../../content/laboratory.ts";
import type { Result, Test } from "../../content/report.ts";
import { withoutRange } from "../../content/revise.ts";
import { joinBlocks, type Rearrange, tableBlocks } from "../body.ts";
import type { Column } from "../columns.ts";
import type { Body, Family, Setting } from "../design.ts";

const HEADINGS: Readonly<Record<Language, readonly [share: string, count: string]>> = {
  en: ["Relative", "Absolute"],
  de: ["relativ", "absolut"],
  hu: ["Arány", "Abszolút"],
  ru: ["Отн.", "Абс."],
  fr: ["Formule", "Valeur absolue"],
  es: ["Relativo", "Absoluto"],
};

const isShare = ({ analyte }: Result): boolean => analyte.endsWith("-percent");

const cellType = ({ results }: Test): string => results[0].analyte.replace(/-percent$/, "");

const sharesHaveRanges = ({ random }: Setting): boolean => random("ranges of shares").chance(0.5);

/** One entry for each type of cell, with its share and its count under one name. */
function pairUp(tests: readonly Test[], setting: Setting): Test[] {
  const { language } = setting.report;
  const entries = new Map<string, Test>();
  for (const test of tests) {
    const type = cellType(test);
    const analyte = analyteById(type);
    const [own] = test.results;
    const name = analyte ? bareName(analyte, analyte.names[language][0] ?? "", language) : own.name;
    const result = {
      ...(isShare(own) && !sharesHaveRanges(setting) ? withoutRange(own) : own),
      name,
    };
    entries.set(type, { ...test, results: [result, ...(entries.get(type)?.results ?? [])] });
  }
  return [...entries.values()];
}

const sideBySide: Rearrange = (columns, setting) => {
  const half = (ofShares: boolean): Column[] =>
    columns
      .filter(({ kind }) => kind !== "name")
      .filter(({ kind }) => kind !== "range" || !ofShares || sharesHaveRanges(setting))
      .map((column) => ({
        ...column,
        ...(column.kind === "value" && {
          heading: HEADINGS[setting.report.language][ofShares ? 0 : 1],
        }),
        cell(test, width) {
          const result = test.results.find((own) => isShare(own) === ofShares);
          return result ? column.cell({ ...test, results: [result] }, width) : [];
        },
      }));
  return [...columns.filter(({ kind }) => kind === "name"), ...half(true), ...half(false)];
};

const body: Body = (part, width, setting) =>
  joinBlocks(
    part.sections.map(({ title, tests }) => {
      const isDifferential = tests.some(
        ({ results }) =>
          isShare(results[0]) && analyteById(results[0].analyte)?.panel === "differential",
      );
      const sections = [{ title, tests: isDifferential ? pairUp(tests, setting) : tests }];
      return tableBlocks(
        { ...part, sections },
        width,
        setting,
        isDifferential ? sideBySide : undefined,
      );
    }),
  );

/** A white cell's percentage and its count share a line. */
export const differential: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "value", "unit", "range"],
      ["name", "value", "range"],
    ] as const),
  ],
  fontSize: random.pick([8, 8.5]),
  headerRow: random.pick(["section", "section", "none"]),
  firstPanel: "differential",
  body,
});
