import type { Test } from "../../content/report.ts";
import { joinBlocks, type Rearrange, tableBlocks } from "../body.ts";
import type { Body, Family } from "../design.ts";

const unitOf = ({ results }: Test): string | null => results[0].unit;

function inHeading(unit: string): Rearrange {
  return (columns, { random }) => {
    const note = random("unit brackets").pick([`(${unit})`, `[${unit}]`]);
    return columns
      .filter(({ kind }) => kind !== "unit")
      .map((column) =>
        column.kind === "value" ? { ...column, heading: `${column.heading} ${note}` } : column,
      );
  };
}

/** In each section, tests that share a unit get a table. The others get one with a unit column. */
const body: Body = (part, width, setting) =>
  joinBlocks(
    part.sections.flatMap(({ title, tests: all }) => {
      const sharedUnit = (test: Test): string | null =>
        all.some((other) => other !== test && unitOf(other) === unitOf(test)) ? unitOf(test) : null;
      return [...new Set(all.map(sharedUnit))].map((unit) => {
        const sections = [{ title, tests: all.filter((test) => sharedUnit(test) === unit) }];
        return tableBlocks(
          { ...part, sections },
          width,
          setting,
          unit ? inHeading(unit) : undefined,
        );
      });
    }),
  );

/** The unit stands once, in the heading of the results. */
export const unitHeadings: Family = () => ({ headerRow: "section", decoys: 0, body });
