/** PP-OCR reads it, in either form, with no data of Tesseract's. */
export const CHINESE = "chi_sim";

/** Two-letter codes, and what Tesseract calls them. Its own codes are accepted as they are. */
const TESSERACT_CODES: Readonly<Record<string, string>> = {
  en: "eng",
  de: "deu",
  hu: "hun",
  fr: "fra",
  es: "spa",
  ru: "rus",
  uk: "ukr",
  bg: "bul",
  el: "ell",
  ar: "ara",
  he: "heb",
  hi: "hin",
  th: "tha",
  ja: "jpn",
  ko: "kor",
  zh: CHINESE,
  it: "ita",
  pt: "por",
  nl: "nld",
  pl: "pol",
  tr: "tur",
};

export const AUTOMATIC_LANGUAGE = "auto";

export function tesseractCode(language: string): string {
  return Object.hasOwn(TESSERACT_CODES, language)
    ? (TESSERACT_CODES[language] ?? language)
    : language;
}

/** Words and spellings that mark a language, in forms that survive the loss of their accents. */
const MARKS: Readonly<Record<string, RegExp>> = {
  eng: /^(the|and|of|for|with|test|results?|units?|range|reference|blood|count|cells?|report)$|cytes?$|phils?$/,
  deu: /^(und|der|die|im|mit|von|bei|wert|seite)$|befund|ergebnis|einheit|bereich|zyten|gesamt|sch|ung$|stoff|blut|^harn|^eisen|^frei/,
  hun: /^(az|vagy|nev|oldal|lelet)$|eredm|egyseg|vizsg|tartom|sejt|sz[aeiotu]|[aeiou]sz|gy.|zs|cita$|ertek/,
  fra: /^(le|les|des|du|et|sur|par|taux|unites?)$|resultats?$|valeurs?|ique$|emie$|aires?$|eux$/,
  spa: /^(el|los|las|del|por|con|fecha)$|resultado|unidad|valores|citos$|filos$|cion$|ina$/,
};

/** A Tesseract code; English where nothing speaks for another language. */
export function detectLanguage(texts: readonly string[]): string {
  const words = texts.flatMap(
    (text) =>
      text
        .normalize("NFD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .match(/[a-z]{2,30}/g) ?? [],
  );
  const distinct = [...new Set(words)];
  return Object.entries(MARKS)
    .map(([code, marks]) => ({
      code,
      count: distinct.filter((word) => marks.test(word)).length + Number(code === "eng"),
    }))
    .reduce((best, next) => (next.count > best.count ? next : best)).code;
}
