import { foldText } from "../../../lab/fold-text.ts";
import { LANGUAGES, type Language } from "../../../lab/language.ts";
import { type DateOrder, inferDateOrder, readDate } from "../../../lab/read-date.ts";
import { detectLanguage, tesseractCode } from "../../../ocr/languages.ts";
import { type Field, foldedText, phrasesOf } from "./field.ts";
import { readDateLine } from "./header.ts";
import type { Line } from "./line.ts";
import { type Sex, sexIn } from "./tiers.ts";
import { COLLECTED, SEX_LABEL } from "./vocabulary.ts";

const LABEL_WORDS = 6;

/** What the pages so far have said about the whole report. */
export interface Facts {
  readonly language: Language;
  readonly dateOrder?: DateOrder | undefined;
  readonly sex?: Sex | undefined;
  /** The day the sample was taken, as printed. */
  readonly collected?: string | undefined;
}

/** Each label of a kind, with the few fields after it. */
function labelled(lines: readonly Line[], label: RegExp): Field[][] {
  return lines.flatMap(({ fields }) => {
    const at = fields.findIndex(({ text }) => label.test(foldText(text)));
    const following = fields.slice(at).filter(({ kind }) => kind !== "colon");
    return at < 0 ? [] : [following.slice(0, LABEL_WORDS)];
  });
}

/** `ocrLanguage` is the Tesseract code that the page was read with, if it was. */
export function learnFacts(known: Facts, lines: readonly Line[], ocrLanguage?: string): Facts {
  const fields = lines.flatMap((line) => line.fields);
  const code = ocrLanguage ?? detectLanguage(fields.map(({ text }) => text));
  // English is also what a page with few words is taken for, so it does not displace another language.
  const language = LANGUAGES.find((other) => other !== "en" && tesseractCode(other) === code);
  const slashed = fields.filter(({ kind, text }) => kind === "date" && text.includes("/"));
  const sexes = labelled(lines, SEX_LABEL).map((words) => sexIn(foldedText(words)));
  const near = labelled(lines, COLLECTED).flatMap((words) => phrasesOf(words).slice(0, 3).flat());
  const day = near.find(({ kind }) => kind === "date")?.text ?? known.collected;
  // Where samples of several days stand side by side, a table without dates may be of any of them.
  const isCumulative = lines.some(
    (line) => COLLECTED.test(foldedText(line.fields)) && readDateLine(line, 2).length > 0,
  );
  return {
    language: language ?? known.language,
    dateOrder: inferDateOrder(slashed.map(({ text }) => text)) ?? known.dateOrder,
    sex: sexes.find(Boolean) ?? known.sex,
    collected: isCumulative ? undefined : day,
  };
}

/** As `YYYY-MM-DD`, if the report tells it beyond doubt. Only English puts the month before a slash. */
export function dayOf(printed = "", { dateOrder, language }: Facts): string | undefined {
  const isOpen = printed.includes("/") && (dateOrder || language === "en");
  return readDate(printed.replace(/[()]/g, ""), isOpen ? dateOrder : "dmy").date;
}
