import type { DocumentReference } from "../../../core/document.ts";
import { definePreset, type StrategyDefinition } from "../../../core/strategy.ts";
import type { ResultList } from "../../../lab/result-row.ts";
import { ownPipelineStrategies } from "../../shared/json-strategies.ts";
import { labRowHooks } from "../lab-rows/dataset-hooks.ts";
import { recognitionScoring } from "../scoring/recognition-scoring.ts";
import { crossCheck } from "./ensembles/cross-check.ts";
import { feedbackCrossCheck } from "./ensembles/feedback-cross-check.ts";
import { factExtractionBbox } from "./fact-extraction.ts";
import { ocrIds } from "./ocr-ids/ocr-ids.ts";
import { ocrMarkdown } from "./ocr-markdown.ts";
import { visionSegmentation } from "./segmentation.ts";
import { unified } from "./unified.ts";
import { vision, visionNativeBbox, visionPercentBbox } from "./vision.ts";

type Strategy = StrategyDefinition<DocumentReference, ResultList, unknown>;

const SHAPES: readonly Strategy[] = [
  ocrIds,
  ocrMarkdown,
  vision,
  visionNativeBbox,
  visionPercentBbox,
  visionSegmentation,
  unified,
  factExtractionBbox,
  crossCheck,
  feedbackCrossCheck,
  ...ownPipelineStrategies({ ...recognitionScoring, ...labRowHooks }),
];

const LUNA = "openai/gpt-6-luna";
const FLASH = "google/gemini-3.8-flash";
const FLASH_LITE = "google/gemini-3.5-flash-lite";
const HAIKU = "anthropic/claude-haiku-5-5";
const SONNET = "anthropic/claude-sonnet-5-5";

/** The description is made from the options, so that the two cannot drift apart. */
function preset(id: string, shape: Strategy, options: Record<string, string>): Strategy {
  const { ocr, model, members, vote } = options;
  const parts = [ocr, model, members].filter(Boolean).join(" + ");
  const description = `${shape.id}${vote ? ` by ${vote}` : ""}: ${parts}`;
  return definePreset(shape, { id, description, options });
}

const PRESETS: readonly Strategy[] = [
  preset("p1", ocrIds, { ocr: "datalab", model: "cerebras/gpt-oss-120b" }),
  preset("p2", ocrIds, { ocr: "datalab", model: "openai/gpt-4o-mini" }),
  preset("p3", ocrIds, { ocr: "datalab", model: "openai/gpt-4.1-nano" }),
  preset("p4", visionNativeBbox, { model: "google/gemini-2.5-flash" }),
  preset("p5", visionNativeBbox, { model: "google/gemini-2.5-pro" }),
  preset("p6", visionPercentBbox, { model: "openai/gpt-4o-mini" }),
  preset("p7", crossCheck, { members: "p1+p2+p3" }),
  preset("p8", feedbackCrossCheck, { members: "p1+p2+p3" }),

  preset("datalab-luna", ocrIds, { ocr: "datalab", model: LUNA }),
  preset("datalab-gemini", ocrIds, { ocr: "datalab", model: FLASH_LITE }),
  preset("datalab-claude", ocrIds, { ocr: "datalab", model: HAIKU }),
  preset("mistral-luna", ocrIds, { ocr: "mistral", model: LUNA }),
  preset("local-ocr-luna", ocrIds, { ocr: "local", model: LUNA }),
  preset("mistral-claude", ocrMarkdown, { ocr: "mistral", model: HAIKU }),
  preset("nanonets-gemini", ocrMarkdown, { ocr: "nanonets", model: FLASH_LITE }),
  preset("nanonets-open-luna", ocrMarkdown, { ocr: "nanonets-open", model: LUNA }),
  preset("claude-sonnet", vision, { model: SONNET }),
  preset("gemini-3-flash", visionNativeBbox, { model: FLASH }),
  preset("gemini-3-pro", visionNativeBbox, { model: "google/gemini-3.1-pro-preview" }),
  preset("luna-boxes", visionPercentBbox, { model: LUNA }),
  preset("unified-gemini", unified, { model: FLASH }),
  preset("unified-claude", unified, { model: SONNET }),
  preset("facts-gemini", factExtractionBbox, { model: FLASH }),
  preset("mixed-cross-check", crossCheck, {
    members: "datalab-luna+gemini-3-flash+mistral-claude",
    vote: "field",
  }),
  preset("mixed-feedback", feedbackCrossCheck, {
    members: "datalab-luna+gemini-3-flash+claude-sonnet",
  }),
  {
    ...preset("local-cross-check", crossCheck, {
      members: "local+local-paddle+local-tesseract",
      vote: "field",
    }),
    family: "local",
  },
];

export const modelStrategies: readonly Strategy[] = [...SHAPES, ...PRESETS];
