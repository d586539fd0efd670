import type { GeneratedCase, GenerateRequest } from "../../core/eval.ts";
import { InputError } from "../../core/input-error.ts";
import { createRandom, type Random } from "../../core/random.ts";
import { createReport } from "../../generator/content/create-report.ts";
import { requestedLanguages } from "../../generator/content/languages.ts";
import type { Report, Result } from "../../generator/content/report.ts";
import type { Interpretation } from "../../lab/interpret.ts";
import { type PlainValue, plainValue } from "../../lab/plain-value.ts";
import { readValue } from "../../lab/read-value.ts";

const RESULTS_PER_REPORT = 30;

interface JsonCase {
  readonly input: unknown;
  readonly expectedOutput: unknown;
  readonly tags?: readonly string[];
}

/** Each case is drawn from the content of its own synthetic report, and depends only on its number. */
export function defineGenerator(
  draw: (report: Report, random: Random) => JsonCase,
): (request: GenerateRequest) => AsyncIterable<GeneratedCase> {
  return async function* ({ count, seed, languages, options }) {
    const [unknown] = Object.keys(options).filter((name) => options[name] !== undefined);
    if (unknown)
      throw new InputError(
        `This eval's cases are JSON, so "${unknown}" does not apply. Leave it out.`,
      );
    const chosen = requestedLanguages(languages);
    for (let index = 0; index < count; index++) {
      const language = chosen[index % chosen.length] ?? "en";
      const report = createReport({
        seed: [seed, "json", index],
        language,
        sizes: [RESULTS_PER_REPORT],
      });
      const { tags = [], ...drawn } = draw(report, createRandom(seed, "draw", index));
      yield {
        ...drawn,
        id: `${String(index + 1).padStart(4, "0")}-${language}`,
        metadata: { language, tags: [...tags, "synthetic"], labelledBy: "generator" },
      };
    }
  };
}

/** The generator knows the number that it printed. Only words and titres are read back. */
export function meantValue({ number, comparator, value }: Result): PlainValue {
  return number === null ? plainValue(readValue(value), value) : { value: number, comparator };
}

/** A positive finding where a negative one is expected counts as high. */
export function meantInterpretation({ interpretation }: Result): Interpretation {
  return interpretation === "abnormal" ? "high" : (interpretation ?? "unknown");
}
