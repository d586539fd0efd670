import { createReport } from "../../content/create-report.ts";
import type { Result, Test } from "../../content/report.ts";
import { testsOf } from "../../content/report.ts";
import { reviseResults, withoutRange } from "../../content/revise.ts";
import { type Rearrange, tableBlocks } from "../body.ts";
import type { Body, Family, Setting } from "../design.ts";

function thinOut(result: Result, { random }: Setting): Result {
  const choice = random("left out", result.analyte);
  if (choice.chance(0.65)) return result;
  const bare = withoutRange(result);
  return choice.chance(0.5) ? bare : { ...bare, unit: null, ucum: null };
}

/** Lines of a standing form that were not run this time, taken from another patient's report. */
function unrunTests(ordered: readonly Test[], { report, random }: Setting): Test[] {
  const { language, notation } = report;
  const seed = [random("unrun").integer(0, 1e6)];
  const { parts } = createReport({ seed, language, notation, sizes: [60] });
  const analytes = new Set(ordered.map(({ results }) => results[0].analyte));
  return testsOf(parts).filter(({ results }) => !analytes.has(results[0].analyte));
}

/** Such a line keeps its name, unit and range, and is no result. */
function blankOut(unrun: readonly Test[]): Rearrange {
  return (columns) =>
    columns.map((column) => ({
      ...column,
      cell(test, width) {
        const cell = column.cell(test, width);
        if (!unrun.includes(test)) return cell;
        if (column.kind === "value" || column.kind === "flag") return [];
        return cell.map((line) => line.map((span) => ({ ...span, results: [] })));
      },
    }));
}

const body: Body = (part, width, setting) => {
  const thinned = reviseResults(part, (result) => thinOut(result, setting));
  const unrun = unrunTests(testsOf([part]), setting);
  const spare = [...unrun];
  const random = setting.random("unrun places");
  const sections = thinned.sections.map(({ title, tests }) => ({
    title,
    tests: tests.flatMap((test) => [test, ...spare.splice(0, random.chance(0.15) ? 1 : 0)]),
  }));
  return tableBlocks({ ...part, sections }, width, setting, blankOut(unrun));
};

/** Results with no range or unit, among lines that have a range and no result. */
export const sparse: Family = () => ({ decoys: 0, footnotes: "none", body });
