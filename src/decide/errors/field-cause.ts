import type { Cause } from "../../core/fault.ts";
import type { FieldVerdict } from "../../core/verdict.ts";

/** A longer change is another text, and no slip. */
const LONGEST_SLIP = 3;
const AS_PRINTED = "Ask for the text exactly as it is printed.";

function withoutSpaces(text: string): string {
  return text.replace(/\s/g, "");
}

function caseChange(actual: string): string {
  if (actual === actual.toLowerCase()) return "it is lower-cased";
  return actual === actual.toUpperCase() ? "it is upper-cased" : "some letters are changed";
}

/** The one replacement, made once or throughout, that turns the expected text into the actual one. */
function findSlip(expected: string, actual: string): [from: string, to: string] | undefined {
  const [first, second] = [[...expected], [...actual]];
  let start = 0;
  while (start < first.length && first[start] === second[start]) start++;
  const [from = "", to = ""] = [first[start], second[start]];
  const character = [to, ""].find((other) => from && expected.split(from).join(other) === actual);
  if (character !== undefined) return [from, character];
  let end = 0;
  const room = Math.min(first.length, second.length) - start;
  while (end < room && first.at(-1 - end) === second.at(-1 - end)) end++;
  const [lost, gained] = [first, second].map((text) => text.slice(start, text.length - end));
  if (!lost || !gained || start + end === 0) return undefined;
  const isShort = Math.max(lost.length, gained.length) <= LONGEST_SLIP;
  // Text that is only added or only dropped, such as a unit after a value, may be of any length.
  return isShort || lost.length === 0 || gained.length === 0
    ? [lost.join(""), gained.join("")]
    : undefined;
}

function describeSlip(field: string, [from, to]: [string, string]): Cause {
  const [own, wider] =
    from === ""
      ? [`"${to}" is added`, "a part is added"]
      : to === ""
        ? [`"${from}" is dropped`, "a part is dropped"]
        : [`"${from}" is read as "${to}"`, "a few characters are misread"];
  return {
    description: `In the ${field}, ${own}`,
    // A rule that changed digits would spoil the right ones too.
    advice: /^\d*$/.test(from + to)
      ? "Try a sharper image or another reader, and check values against the print."
      : "One rule after the reading may mend these.",
    orElse: { description: `In the ${field}, ${wider}` },
  };
}

/** A lost or added decimal mark has the same effect, and is better named as the slip that it is. */
function findScaling(field: string, expected: string, actual: string): Cause | undefined {
  const [right, given] = [expected, actual].map((text) => Number(text.replace(",", ".")));
  const power = Math.log10(Number(given) / Number(right));
  const places = Math.round(power);
  if (places === 0 || !(Math.abs(power - places) < 1e-9)) return undefined;
  if (expected.replace(/[.,]/, "") === actual || actual.replace(/[.,]/, "") === expected) {
    return undefined;
  }
  const advice = "Look for a unit that is converted, or a decimal mark that is misplaced.";
  return {
    description: `The ${field} is ${10 ** Math.abs(places)} times too ${places > 0 ? "large" : "small"}`,
    advice,
    orElse: { description: `The ${field} is off by a power of ten`, advice },
  };
}

/** What the two texts alone tell of how a field went wrong. */
export function causeOfField(field: string, { expected, actual }: FieldVerdict): Cause {
  if (!actual) {
    const advice = `Check that the pipeline is asked for the ${field}, and under which key it gives it.`;
    return { description: `The ${field} is left empty`, advice };
  }
  if (!expected) {
    const advice = "Tell the pipeline to leave out what is not there, or check the labels.";
    return { description: `The ${field} is filled in where the label has none`, advice };
  }
  const [bare, bareActual] = [withoutSpaces(expected), withoutSpaces(actual)];
  if (bare === bareActual && expected !== actual) {
    return { description: `The ${field} differs only in its spaces`, advice: AS_PRINTED };
  }
  // In capitals, since the capital of the micro sign does not turn back into it.
  if (bare !== bareActual && bare.toUpperCase() === bareActual.toUpperCase()) {
    const description = `The ${field} differs only in letter case: ${caseChange(actual)}`;
    return { description, advice: AS_PRINTED };
  }
  const scaling = findScaling(field, bare, bareActual);
  if (scaling) return scaling;
  const slip = bare === bareActual ? undefined : findSlip(bare, bareActual);
  if (slip) return describeSlip(field, slip);
  return {
    description: `The ${field} "${expected}" is given as "${actual}"`,
    orElse: { description: `The ${field} is another one altogether` },
  };
}
