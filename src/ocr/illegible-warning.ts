import type { Illegibility } from "./unread-print.ts";

const WARNINGS: Readonly<Record<Illegibility, (pages: string) => string>> = {
  script: (pages) =>
    `The script of page ${pages} could not be read, so names and units from it are wrong or missing. ` +
    "Install Tesseract's data for its language: on Debian or Ubuntu `apt install tesseract-ocr-rus` for Russian " +
    "(or -ukr, -ell for Greek, -ara, -heb, -hin, -tha, -jpn, -kor), or set TESSDATA_PREFIX to a folder with its .traineddata file. " +
    'The strategy "local" then reads it. If the data is there already, name the language, as in local:language=ru.',
  blur: (pages) =>
    `Most of the print on page ${pages} could not be read, so its rows may be wrong or missing. Scan or photograph it again, more sharply.`,
};

/** Takes each page's cause, in order. Gibberish must not pass for a reading. */
export function illegibleWarnings(causes: readonly (Illegibility | undefined)[]): string[] {
  return Object.entries(WARNINGS).flatMap(([cause, warn]) => {
    const pages = causes.flatMap((own, index) => (own === cause ? index + 1 : []));
    return pages.length > 0 ? warn(pages.join(", ")) : [];
  });
}
