import { z } from "zod";
import type { Size } from "../../core/box.ts";
import { CaseFailure } from "../../core/failure.ts";
import type { Prompt } from "../../core/prompt.ts";
import type { StageHandle, StrategyContext } from "../../core/stage.ts";
import type { PlannedCall, StrategySetup } from "../../core/strategy.ts";
import type { PageImage } from "../../documents/render-page.ts";
import { sum } from "../../stats/summary.ts";
import { hashJson } from "../../store/hash.ts";
import { imagePart } from "./attachments.ts";
import { type LanguageModel, type ModelChoice, prepareLanguageModel } from "./language-model.ts";
import { compilePrompt, describeMissing, type Variables } from "./prompt-template.ts";
import type { ReplyFormat } from "./reply-format.ts";

/** Raise it when the same options would give another request, or another reading of the reply. */
const STAGE_VERSION = "1";

const CHARACTERS_PER_TOKEN = 3.5;

export const DEFAULT_MODEL = "openai/gpt-6-luna";

/** The options of every strategy that asks a model. */
export const modelOptionsShape = {
  model: z.string(),
  prompt: z.string(),
  promptText: z.string().optional(),
  temperature: z.coerce.number().min(0).max(2).optional(),
  maxOutputTokens: z.coerce.number().int().positive().optional(),
  reasoning: z
    .union([z.number().int(), z.string()])
    .transform((effort) => (/^-?\d+$/.test(String(effort)) ? Number(effort) : effort))
    .optional(),
};

export const MODEL_REQUEST_OPTIONS = Object.keys(modelOptionsShape);

export interface LabelledImage extends PageImage {
  readonly label: string;
}

export interface Question {
  readonly stage: string;
  /** What the model works on. It follows the prompt, unless the prompt places it by this name. */
  readonly material: Readonly<Record<string, string>>;
  readonly variables?: Variables;
  /** Identifies the document and images without making them, so a cached answer renders nothing. */
  readonly source?: unknown;
  loadImages?(stage: StageHandle): Promise<readonly LabelledImage[]>;
}

interface Workload {
  /** Equal for equal questions. */
  readonly key: unknown;
  /** Equal where the model is shown the same, as a photo is at any dpi. By default the key. */
  readonly content?: unknown;
  readonly characters?: number;
  readonly images?: readonly Size[];
  readonly outputTokens: number;
}

/** One model with one prompt and one reply format. */
export interface ModelTask<Reply> {
  readonly model: LanguageModel<Reply>;
  ask(question: Question, context: StrategyContext): Promise<Reply>;
  /** Throws as `ask` would for a prompt that the question cannot fill. */
  check(question: Question): void;
  estimate(workload: Workload): PlannedCall;
}

export async function prepareModelTask<Reply>(
  choice: ModelChoice,
  prompt: Prompt,
  format: ReplyFormat<Reply>,
  setup: StrategySetup,
): Promise<ModelTask<Reply>> {
  const model = await prepareLanguageModel(choice, format, setup);
  const template = compilePrompt(prompt);
  // Some servers use a schema only to constrain decoding, and never show it to the model.
  const schemaNote = `Answer with JSON alone, in this JSON Schema:\n${JSON.stringify(format.schema)}`;
  const fingerprint = hashJson([model.identity, prompt.text, prompt.config]);
  const asSent = hashJson([model.asSent, prompt.text]);

  function compose({ material, variables }: Question): { system: string; text: string } {
    const known = { ...variables, ...material };
    const missing = template.missing(known);
    if (missing.length > 0) throw new CaseFailure("input", describeMissing(prompt, missing, known));
    const filled = template.fill(known);
    const texts = Object.entries(material)
      .filter(([name, text]) => text && !template.uses(name))
      .map(([, text]) => text);
    // A prompt that holds all of the material is itself the question.
    return texts.length > 0
      ? { system: `${filled}\n\n${schemaNote}`, text: texts.join("\n\n") }
      : { system: schemaNote, text: filled };
  }

  return {
    model,
    async ask(question, context) {
      const { system, text } = compose(question);
      const key = [fingerprint, system, text, question.source];
      const cache = { version: STAGE_VERSION, key, perRepeat: true };
      return context.stage(
        { name: question.stage, cache, price: model.priceCall },
        async (stage) => {
          stage.record({ prompt: { name: prompt.name, version: prompt.version }, request: text });
          return model.generate(stage, async () => {
            const images = (await question.loadImages?.(stage)) ?? [];
            const imageSizes = images.map(({ width, height }) => `${width}x${height}`);
            if (images.length > 0) stage.record({ notes: { imageSizes } });
            const pages = images.flatMap((image) => [
              { type: "text", text: image.label } as const,
              imagePart(image),
            ]);
            return [
              { role: "system", content: system },
              { role: "user", content: [...pages, { type: "text", text }] },
            ];
          });
        },
      );
    },
    check: compose,
    estimate({ key, content = key, characters = 0, images = [], outputTokens }) {
      const length = prompt.text.length + schemaNote.length + characters;
      const input = Math.ceil(length / CHARACTERS_PER_TOKEN) + sum(images.map(model.imageTokens));
      return {
        service: model.id,
        shareKey: hashJson([fingerprint, key]),
        requestKey: hashJson([asSent, content]),
        perRepeat: true,
        costUsd: model.price({ input, output: outputTokens }),
      };
    },
  };
}
