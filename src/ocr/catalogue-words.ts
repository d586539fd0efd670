import { ANALYTES } from "../lab/analytes/catalogue.ts";
import { foldText } from "../lab/fold-text.ts";
import { LANGUAGES } from "../lab/language.ts";
import { memoise } from "../lab/memoise.ts";
import { tesseractCode } from "./languages.ts";

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** The words of the tests' names in one language, by its Tesseract code, and of their abbreviations. */
export const catalogueWords = memoise((code: string): ReadonlySet<string> => {
  const language = LANGUAGES.find((candidate) => tesseractCode(candidate) === code);
  const known = ANALYTES.flatMap(({ names, abbreviations }) => [
    ...(language ? names[language] : []),
    ...abbreviations,
  ]);
  return new Set(known.flatMap(wordsOf));
});

function trigramsOf(text: string): string[] {
  const words = foldText(text).match(/[a-z\d]{3,}/g) ?? [];
  return words
    .filter((word) => /[a-z]/.test(word))
    .flatMap((word) => Array.from(word.slice(2), (_, index) => word.slice(index, index + 3)));
}

let latinTrigrams: ReadonlySet<string> | undefined;

/** The share of a text's runs of three letters that Latin names have too. Other scripts, misread as Latin, have few. */
export function latinShare(text: string): number {
  latinTrigrams ??= new Set(
    LANGUAGES.flatMap((language) => [...catalogueWords(tesseractCode(language))]).flatMap(
      trigramsOf,
    ),
  );
  const trigrams = trigramsOf(text);
  return trigrams.filter((trigram) => latinTrigrams?.has(trigram)).length / (trigrams.length || 1);
}
