import { type Answerer, startLlmStandIn } from "./llm-stand-in.ts";
import { startDatalabStandIn, startMistralStandIn, startNanonetsStandIn } from "./ocr-stand-ins.ts";
import { readSampleReport } from "./sample-report.ts";

/** Every provider, each on a port of its own. */
export async function startEveryStandIn(answer: Answerer = readSampleReport) {
  const services = {
    openai: await startLlmStandIn("openai", answer),
    google: await startLlmStandIn("google", answer),
    anthropic: await startLlmStandIn("anthropic", answer),
    cerebras: await startLlmStandIn("cerebras", answer),
    compatible: await startLlmStandIn("compatible", answer),
    vertex: await startLlmStandIn("vertex", answer),
    azure: await startLlmStandIn("azure", answer),
    bedrock: await startLlmStandIn("bedrock", answer),
    // Its variables are those of Mistral's OCR, which follows and so overrules them.
    mistralChat: await startLlmStandIn("mistralChat", answer),
    datalab: await startDatalabStandIn(),
    nanonets: await startNanonetsStandIn(),
    mistral: await startMistralStandIn(),
  };
  const all = Object.values(services);
  return {
    ...services,
    environment: Object.assign({}, ...all.map(({ environment }) => environment)) as Record<
      string,
      string
    >,
    rejections: () => all.flatMap(({ rejections }) => rejections),
  };
}
