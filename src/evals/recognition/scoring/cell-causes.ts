import type { Cause } from "../../../core/fault.ts";
import type { Verdict } from "../../../core/verdict.ts";

const CELLS = ["value", "unit", "range", "flag"];

function folded(text: string | null | undefined): string {
  return text?.replace(/\s/g, "").toUpperCase() ?? "";
}

/** Where a field holds another cell of its own row, beside its own text or in place of it. */
export function causeInOtherCell(field: string, { fields }: Verdict): Cause | undefined {
  const [own, given] = [folded(fields[field]?.expected), folded(fields[field]?.actual)];
  if (!CELLS.includes(field) || given === own) return undefined;
  for (const cell of CELLS) {
    const other = cell === field ? "" : folded(fields[cell]?.expected);
    if (other === "") continue;
    const advice = `Ask for the ${cell} and the ${field} each in its own field.`;
    // A finding in words often equals its range, and that is no sign of a wrong cell.
    if (given === other && field !== "value" && cell !== "value") {
      return { description: `The ${cell} is given as the ${field}`, advice };
    }
    if (given === own + other || given === other + own) {
      return { description: `The ${cell} is written into the ${field}`, advice };
    }
  }
  return undefined;
}

export function causeOfPage(expected: number, actual: number): Cause {
  const shift = actual - expected;
  return {
    description: `The page number is ${Math.abs(shift)} too ${shift > 0 ? "high" : "low"}`,
    advice: "Count pages from 1, and over the whole document rather than within a batch.",
    orElse: { description: "A row is put on another page" },
  };
}
