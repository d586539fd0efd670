import { distance } from "fastest-levenshtein";
import { unionOfBoxes } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { Analyte } from "../../../lab/analytes/analyte.ts";
import { ANALYTES } from "../../../lab/analytes/catalogue.ts";
import { analytesNamed } from "../../../lab/find-analyte.ts";
import { LANGUAGES, type Language } from "../../../lab/language.ts";
import { memoise } from "../../../lab/memoise.ts";
import { printedUnits } from "../../../lab/print-unit.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { isUnit } from "./shapes.ts";

/** The share of a page's units that settles how it writes the litre. */
const HOUSE_STYLE = 0.75;
/** Relative to the usual print. */
const SPECK_SIZE = 0.6;

/** Mends a word in which OCR took a digit for a letter, or the reverse, before the line is read. */
function mendWord(text: string): string {
  // A range and its unit are often read as one word, and then each is mended alone.
  const [, figure, unit] =
    /^([<>]?[\d.,-]*?\d)\.?((?:10[~^]|\p{L})\S*\/\S*|f[1Il])$/u.exec(text) ?? [];
  if (figure && unit && figure !== "10" && isUnit(mendWord(unit)))
    return `${figure} ${mendWord(unit)}`;
  const word = text
    // Specks, and the dots of a tinted band.
    .replace(
      /^[‚'"‘“`,.·]+(?=\p{L}|\d+-)|(?<=\p{L})['"`]$|(?<=\p{L}{3}),?\.{2,}$|(?<=ativ|ormal)[.,]$/gu,
      "",
    )
    .replace(/^(\d\d\.\d\d),(?=\d\d$)|^(\d\d),(?=\d\d\.\d\d$)/, "$1$2.")
    .replace(/^f[1I]$/, "fl")
    .replace(/^o$/, "0")
    .replace(/^p9$/, "pg")
    .replace(/^(p?C?|Fi|S[ap]|HC)0(?=[23](?:$|-\p{L}))(?<=\D0|^0(?=2-))/u, "$1O")
    .replace(/^([x×]?10)[~^](\d\d?)\/[1I]$/, "$1^$2/l")
    .replace(/^([mµunpf]?mo)[I1]\/[1I]$/, "$1l/l")
    .replace(
      /^([x×]?10)([36])(?=\/(?:[µμu][lL1I]|mm))/,
      (_, ten, power) => ten + (power === "3" ? "³" : "⁶"),
    )
    .replace(/μ/g, "µ")
    .replace(/(?<=^\p{L}{1,5})Λ$/u, "/l")
    .replace(/(?<=[Mm]il?)1(?=l?(?:ion)?\/)/, "l")
    .replace(/(?<=\d)θ|θ(?=[.,]?\d)/g, "0")
    .replace(/^(m?)9(?=\/d?[lLI|]$)/, "$1g")
    .replace(/^\[(?=\*{1,2}$)/, "L")
    .replace(/^(\d+[.,]\d+|\S+\/[dm]?[lL])\.$/, "$1");
  if (/^[<>(]?[\dOolI]+[.,][\dOolI]+\)?$/.test(word) && /\d/.test(word))
    return word.replace(/[Oo]/g, "0").replace(/[lI]/g, "1");
  return word
    .replace(/^([\p{L}\d^*]{0,7}\/[dmnpµu]?)[I1i|!\]]?$/u, (whole, stem) =>
      !/^\d*\/$/.test(stem) && isUnit(`${stem}l`) ? `${stem}l` : whole,
    )
    .replace(/^([mµunp]?mo)[lI1]{2,3}(L?)$/, (_, stem, litre) => `${stem}l/${litre || "l"}`)
    .replace(/^([mµunpf]?mo)[I1]\//, "$1l/")
    .replace(/^([mµuk]?)[l1]([UE])\//, "$1I$2/")
    .replace(/^([mµuk]?)U[l1]\//, "$1UI/")
    .replace(/^([([]?[x×]?10)[~A∧“”%](?=\d{1,2}\/)/, "$1^")
    .replace(/^([x×]?10)[°º9](?=\/[lL]$)/, "$1⁹")
    .replace(/^([x×]?10)[1'][2²](?=\/[lL]$)/, "$1¹²");
}

/** The dots of a halftone band are read as a row of eights, and a rule's specks as tiny letters. */
function isNoise({ text, upright, confidence = 1 }: PageWord, usualSize: number): boolean {
  const eights = text.replace(/[^8BR]/g, "").length;
  if (/8{5}/.test(text)) return true;
  if (
    /^[\dBR]+$/.test(text) &&
    eights >= text.length / 2 &&
    confidence < (eights > 2 ? 0.92 : 0.75)
  )
    return true;
  return heightOf(upright) < SPECK_SIZE * usualSize && /^[\dBR.]+$/.test(text) && eights > 0;
}

/** Whether OCR has put a space into a number or a unit: "12. 5", "f L", "10^ 3/uL". */
function isBrokenWord(first: PageWord, second: PageWord): boolean {
  const [size, gap] = [heightOf(first.upright), second.upright.left - first.upright.right];
  if (first.upright.top !== second.upright.top || Math.abs(gap) > size * 0.6) return false;
  const joined = `${first.text} ${second.text}`;
  if (/^[<>]?\d{1,3}(?:[.,] | [.,])\d{1,3}$/.test(joined)) return true;
  return (
    /^(f [lL]|\S*[/^~] \S+|\S+ \/\S+)$/.test(joined) &&
    !/^[\d.,-]+ /.test(joined) &&
    isUnit(mendWord(first.text + second.text))
  );
}

/** The words of a page of OCR, in the order in which they were read, without noise and mended. */
export function mendWords(words: readonly PageWord[], usualSize: number): PageWord[] {
  const print = words.filter((word) => !isNoise(word, usualSize));
  return groupNeighbours(print, isBrokenWord).map((parts) => ({
    text: mendWord(parts.map(({ text }) => text).join("")),
    box: unionOfBoxes(parts.map(({ box }) => box)) ?? { x: 0, y: 0, width: 0, height: 0 },
    upright: unionOfEdges(parts.map(({ upright }) => upright)),
    confidence: Math.min(...parts.map(({ confidence = 1 }) => confidence)),
  }));
}

function spellingsOf(analytes: readonly Analyte[]): string[] {
  const units = new Set(analytes.flatMap(({ systems }) => systems.map(({ unit }) => unit)));
  return [
    ...new Set(
      [...units].flatMap((unit) => LANGUAGES.flatMap((language) => printedUnits(unit, language))),
    ),
  ].filter(Boolean);
}

let allSpellings: readonly string[] | undefined;

/** Snaps an unknown unit to one a letter away, unless two different units are as near. */
function snapUnit(unit: string, name: string, onPage: readonly string[]): string {
  if (unit === "S") return "s";
  if (/^% ?%$/.test(unit)) return "%";
  const usual = spellingsOf(analytesNamed(name));
  // Three thin strokes come out as almost anything.
  if (/^[VIl1/|]{2,3}$/.test(unit) && usual.some((other) => /^l\/l$/i.test(other))) return "l/l";
  // A bare "/l" has lost its first letter.
  if (isUnit(unit) && !/\/[dm]$|^\/[lL]$/.test(unit)) return unit;
  allSpellings ??= spellingsOf(ANALYTES);
  const plain = (text: string): string => text.replace(/µ/g, "u").replace(/[LI1]/g, "l");
  for (const spellings of [usual, onPage, allSpellings]) {
    const near = spellings.filter(
      (spelling) => spelling.length > 1 && distance(plain(spelling), plain(unit)) <= 1,
    );
    if (near[0] && new Set(near.map(plain)).size === 1)
      return near.find((spelling) => onPage.includes(spelling)) ?? near[0];
  }
  return unit;
}

function litreCase(units: readonly string[]): "l" | "L" | undefined {
  const litres = units.flatMap((unit) => /\/[dmnpµu]?([lL])$/.exec(unit)?.[1] ?? []);
  return (["l", "L"] as const).find(
    (letter) =>
      litres.filter((litre) => litre === letter).length >= Math.max(2, HOUSE_STYLE * litres.length),
  );
}

/** Letters that OCR cannot tell apart, and the accents that it drops. */
function outline(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[\p{M} ]/gu, "")
    .replace(/[IJij1|]/g, "l")
    .replace(/0/g, "o")
    .replace(/(?<=\p{Ll})[Bβß]/gu, "ß")
    .toLowerCase();
}

const digitsOf = (name: string): string =>
  name.match(/(?<!\p{L})\d+|\d+(?!\p{L})/gu)?.join("") ?? "";

const namesByOutline = memoise((language: Language): ReadonlyMap<string, string> => {
  const known = ANALYTES.flatMap(({ abbreviations, names }) => [abbreviations, names[language]]);
  return new Map(known.flat().map((name) => [outline(name), name]));
});

/** Restores the spelling of a known name that was read letter for letter. No other name changes. */
function respell(name: string, language: Language): string {
  const known = namesByOutline(language).get(outline(name));
  if (
    !known ||
    known.toLowerCase() === name.toLowerCase() ||
    digitsOf(name) !== digitsOf(known).slice(0, digitsOf(name).length)
  )
    return name;
  // French capitals are often printed without their accents.
  const isCapitals = name.length > 3 && name === name.toUpperCase();
  if (isCapitals && language === "fr") return name;
  return isCapitals ? known.toUpperCase() : known;
}

const SHORT_DECIMAL_POINT = /(?<=\d)\.(?=\d\d?(?!\d))/g;

/** OCR loses the tail of a comma far more often than it adds one to a point. */
function writesCommas(texts: readonly string[]): boolean {
  const marks = texts.flatMap((text) => text.match(/(?<=\d)[.,](?=\d\d?(?!\d))/g) ?? []);
  return marks.filter((mark) => mark === ",").length >= Math.max(1, marks.length / 2);
}

/** The accents of results and ranges in words, which are few. */
const ACCENTS: Partial<Record<Language, readonly (readonly [RegExp, string])[]>> = {
  fr: [
    [/(?<=^[Nn])e(?=gati)|(?<=[Rr])e(?=actif)/, "é"],
    [/(?<=\d|[Ii]nf\.?|[Ss]up\.?) ?a ?(?=[-\d])/, " à "],
  ],
  hu: [[/(?<=^([Nn]egat|[Pp]ozit))i(?=v)/, "í"]],
};

function restoreAccents(text: string, language: Language): string {
  return (ACCENTS[language] ?? []).reduce(
    (mended, [pattern, accented]) => mended.replace(pattern, accented),
    text,
  );
}

/** Mends what OCR gets wrong most often. A value's digits are never touched. */
export function mendRows(rows: readonly ResultRow[], language: Language): ResultRow[] {
  const onPage = rows.flatMap(({ unit }) => (unit && isUnit(unit) ? [unit] : []));
  const litre = litreCase(onPage);
  const mendColumn = (field: "value" | "range"): ((row: ResultRow) => string | null) => {
    const hasCommas = writesCommas(rows.map((row) => row[field] ?? ""));
    return ({ [field]: text }) => {
      if (!text) return null;
      return restoreAccents(
        hasCommas || writesCommas([text]) ? text.replace(SHORT_DECIMAL_POINT, ",") : text,
        language,
      );
    };
  };
  const [mendValue, mendRange] = [mendColumn("value"), mendColumn("range")];
  return rows.map((row) => {
    // OCR does not see that a site's number is raised, and takes a ruled line for a bracket.
    const name = respell(row.name.replace(/^[[\]] (?!.*\])|(?<=[\p{Ll})]) ?0\d$/gu, ""), language);
    const unit = row.unit && snapUnit(row.unit, name, onPage);
    const styled =
      unit && litre ? unit.replace(/(?<=\/[dmnpµu]?|^f)[lL]$|^[lL](?=\/)/g, litre) : unit;
    return { ...row, name, unit: styled, value: mendValue(row), range: mendRange(row) };
  });
}
