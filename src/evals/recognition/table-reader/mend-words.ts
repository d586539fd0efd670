import { groupNeighbours } from "../../../core/group-by.ts";
import { gapAcross, heightOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { mergeWords } from "../../../ocr/group-lines.ts";
import { isUnit } from "./shapes.ts";

/** Relative to the usual print. */
const SPECK_SIZE = 0.6;

/** What OCR reads, and what was printed. They apply in order. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  // Specks, and the dots of a tinted band.
  [/^[‚'"‘“`,.·]+(?=\p{L}|\d+-)|^·(?=\d{3})|(?<=\p{L})['"`]$|(?<=\p{L}{3}),?\.{2,}$/gu, ""],
  [/^(\d+[.,]\d+|\S+\/[dm]?[lL])\.$|(?<=[ai]ti[vf][oe]?|ormal)[.,]$/, "$1"],
  [/^(\d\d\.\d\d),(?=\d\d$)|^(\d\d),(?=\d\d\.\d\d$)/, "$1$2."],
  // Letters for digits, and digits for letters.
  [/^o$|(?<=\d)θ|θ(?=[.,]?\d)/g, "0"],
  [/(?<=^(?:p|p?C|Fi|S[ap]|HC))0(?=[23]$)|^0(?=2-\p{L})|(?<=\p{Lu}{4})0(?!\d)/gu, "O"],
  [/^\[(?=\*{1,2}$)/, "L"],
  [/(?<!\p{L}{2})μ(?=[a-zA-Z]|$)/gu, "µ"],
  [/(?<=^\p{L}{1,5})Λ$/u, "/l"],
  [/(?<=[Mm]il?)1(?=l?(?:ion)?\/)|(?<=^f)[1I]$|(?<=^[mµunpf]?mo)[I1](?=\/)/, "l"],
  [/(?<=^m?)9(?=\/d?[lLI|]$)|(?<=^p)9$/, "g"],
  [/(?<=^[mµunp]?mo)[lI1]{2,3}$/, "l/l"],
  [/(?<=^[mµunp]?mo)[lI1]{2,3}L$/, "l/L"],
  [/(?<=^[mµuk]?)[l1](?=[UE]\/)|(?<=^[mµuk]?U)[l1](?=\/)/, "I"],
  [/(?<=(?:10[~^E*]?[36³⁶]|Mio\.?|Mill\.?|Tsd\.?)\/)p(?=[lL]$)|(?<=10[~^E*]3\/)(?=[lL1I]$)/, "µ"],
  [/(?<=^\(\p{L}{1,5}\/[dm]?)[I1|]?(?=\)$)/u, "l"],
  // Powers of ten.
  [/(?<=^[([]?[x×]?10)[~A∧“”%](?=\d{1,2}\/)/, "^"],
  [/(?<=^[x×]?10)3(?=\/(?:[µu][lL1I]|mm))/, "³"],
  [/(?<=^[x×]?10)6(?=\/(?:[µu][lL1I]|mm))/, "⁶"],
  [/(?<=^[x×]?10)[°º9%](?=\/[lL1I]$)/, "⁹"],
  [/(?<=^[x×]?10)[1'][2²](?=\/[lL1I]$)/, "¹²"],
];

function mendWord(text: string): string {
  // A range and its unit are often read as one word, and then each is mended alone.
  const [, figure, unit] =
    /^([<>]?[\d.,-]*?\d)\.?((?:10[~^]|\p{L})\S*\/\S*|f[1Il])$/u.exec(text) ?? [];
  if (unit && figure !== "10" && isUnit(mendWord(unit))) return `${figure} ${mendWord(unit)}`;
  const word = SLIPS.reduce((mended, [slip, printed]) => mended.replace(slip, printed), text);
  if (/^[<>(]?[\dOolI]+[.,][\dOolI]+\)?$/.test(word) && /\d/.test(word))
    return word.replace(/[Oo]/g, "0").replace(/[lI]/g, "1");
  const [, stem] = /^(?!\d*\/.?$)([\p{L}\p{N}^*×]{0,7}\/[dmnpµu]?)[I1i|!\]]?$/u.exec(word) ?? [];
  return stem && isUnit(`${stem}l`) ? `${stem}l` : word;
}

/** The dots of a halftone band are read as a row of eights, unsurely or in tiny print. */
function isNoise({ text, upright, confidence = 1 }: PageWord, usualSize: number): boolean {
  const eights = /^[\dBR]+$/.test(text) ? text.replace(/[^8BR]/g, "").length : 0;
  const isUnsure = eights >= text.length / 2 && confidence < (eights > 2 ? 0.92 : 0.75);
  return (
    isUnsure || /8{5}/.test(text) || (eights > 0 && heightOf(upright) < SPECK_SIZE * usualSize)
  );
}

/** Whether OCR has put a space into a number or a unit: "12. 5", "f L", "10^ 3/uL". */
function isBrokenWord({ upright, text }: PageWord, next: PageWord): boolean {
  const isClose = gapAcross(upright, next.upright) <= 0.6 * heightOf(upright);
  if (!isClose || upright.top !== next.upright.top) return false;
  const both = `${text} ${next.text}`;
  if (/^[\d.,<>-]+ /.test(both)) return /^[<>]?\d{1,3}(?:[.,] | [.,])\d{1,3}$/.test(both);
  return /^(f [lL]|\S*[/^~] \S+|\S+ \/\S+)$/.test(both) && isUnit(mendWord(text + next.text));
}

/** The words of a page of OCR, in the order in which they were read, without noise and mended. */
export function mendWords(words: readonly PageWord[], usualSize: number): PageWord[] {
  const print = words.filter((word) => !isNoise(word, usualSize));
  return groupNeighbours(print, isBrokenWord).map((parts) => {
    const word = mergeWords(parts, "");
    const confidence = Math.min(...parts.map(({ confidence = 1 }) => confidence));
    return { ...word, text: mendWord(word.text), confidence };
  });
}
