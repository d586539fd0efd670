import type { Pixels } from "../documents/page-pixels.ts";
import { CHINESE, detectLanguage } from "./languages.ts";
import type { ModelFiles } from "./model-files.ts";
import { chineseShare, inChinese } from "./paddle/chinese.ts";
import { legiblePhrases, readWithPaddle } from "./paddle/read-with-paddle.ts";
import { rereadInScript } from "./reread-in-script.ts";
import { rereadNames } from "./reread-names.ts";
import { scriptOf } from "./scripts.ts";
import { textOf } from "./strip.ts";
import { tryLanguages } from "./tesseract/try-languages.ts";
import { findUnreadPrint, type PhraseReading } from "./unread-print.ts";

/** Shares of the unread print. Japanese is partly Chinese, and that part is better than nothing. */
const ALL_CHINESE = 0.8;
const PARTLY_CHINESE = 0.2;

interface HybridSetup {
  readonly models: ModelFiles;
  /** A Tesseract code, or undefined to detect it. */
  readonly language: string | undefined;
  readonly withTesseract: boolean;
}

/** PP-OCR finds and reads all print. Tesseract then reads again what PP-OCR's alphabet cannot spell. */
export async function readWithHybrid(
  page: Pixels,
  { models, language: chosen, withTesseract }: HybridSetup,
): Promise<PhraseReading> {
  const found = await readWithPaddle(page, models);
  const unread = findUnreadPrint(found);
  const chinese = unread && !chosen ? chineseShare(unread.phrases) : 0;
  const asChinese = { phrases: legiblePhrases(found.map(inChinese)), language: CHINESE };
  if (chosen === CHINESE || chinese >= ALL_CHINESE) return asChinese;

  const tried =
    unread && !chosen && withTesseract
      ? await tryLanguages(page, unread.phrases, models)
      : undefined;
  const legible = legiblePhrases(found);
  const language = chosen ?? tried ?? detectLanguage(legible.map(textOf));
  const script = scriptOf(language);
  const setup = withTesseract && language in models ? { models, language } : undefined;
  if (script && setup)
    return { phrases: await rereadInScript(page, found, script, setup), language };
  if (chinese >= PARTLY_CHINESE) return { ...asChinese, illegible: "script" };
  const phrases =
    setup && unread?.cause !== "script" ? await rereadNames(page, legible, setup) : legible;
  return { phrases, language, illegible: unread?.cause };
}
