import { ANALYTES } from "../lab/analytes/catalogue.ts";
import { printedUnits } from "../lab/print-unit.ts";

/** What PP-OCR, which lacks the letters, takes each for. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  а: "a",
  в: "b",
  г: "r",
  д: "anp",
  е: "e",
  и: "nuh",
  к: "k",
  л: "na",
  м: "m",
  н: "h",
  о: "o0",
  п: "n",
  с: "c",
  т: "t",
  ч: "y4u",
  ь: "b",
};

/** A power of ten for a litre. A raised 9 comes out as a per cent or degree sign. */
const POWER = /^([xх×*]?)10(\^?)(9|12|[%°])\/?[nл]\.?$/;

let patterns: ReadonlyMap<string, RegExp> | undefined;

function unitPatterns(): Map<string, RegExp> {
  const spellings = ANALYTES.flatMap(({ systems }) =>
    systems.flatMap(({ unit }) => printedUnits(unit, "ru")),
  ).filter((spelling) => /^[а-я]+\/[а-я]+$|^пг$/i.test(spelling));
  return new Map(
    spellings.map((spelling) => {
      const letters = spelling
        .toLowerCase()
        .replace(/[а-я]/g, (letter) => `[${LOOK_ALIKES[letter] ?? letter}]`)
        // A lone letter after the slash may be left out.
        .replace(/(?<=\/\[\w+\])$/, "?");
      return [spelling, new RegExp(`^${letters}$`, "i")];
    }),
  );
}

function powerIn(text: string): string | undefined {
  const [, times, caret, exponent] = POWER.exec(text) ?? [];
  if (!exponent) return undefined;
  const [plain, raised] = exponent === "12" ? ["12", "¹²"] : ["9", "⁹"];
  return caret ? `${times}10^${plain}/л` : `${times && "×"}10${raised}/л`;
}

/**
 * Tesseract runs a slash into the letters beside it, and makes `Ил` of `г/л`. PP-OCR keeps the
 * shapes, as `r/n`. This gives the one unit that has them, if there is just one.
 */
export function cyrillicUnit(byPaddle: string, byTesseract: string): string | undefined {
  patterns ??= unitPatterns();
  const [unit, another] = [...patterns].filter(([, pattern]) => pattern.test(byPaddle));
  if (unit && !another) return unit[0];
  const powers = new Set([byPaddle, byTesseract].flatMap((text) => powerIn(text) ?? []));
  return powers.size === 1 ? [...powers][0] : undefined;
}
