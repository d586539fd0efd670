import type { GeneratedCase, GenerateRequest } from "../../core/eval.ts";
import { InputError } from "../../core/input-error.ts";
import { workAhead } from "../../documents/workers/work-ahead.ts";
import { poolSize, workerTask } from "../../documents/workers/worker-pool.ts";
import { requestedLanguages } from "../../generator/content/languages.ts";
import { type GeneratorOptions, generatorOptionsSchema } from "../../generator/options.ts";
import { type DocumentPlan, planDocuments } from "../../generator/plan-documents.ts";
import type * as renderer from "../../generator/render-document.ts";
import { entryModule } from "../../store/package-files.ts";

const renderDocument = workerTask<typeof renderer.renderDocument>(
  entryModule("generator/render-document"),
  "renderDocument",
);

function readOptions(options: GenerateRequest["options"]): GeneratorOptions {
  const parsed = generatorOptionsSchema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path: [option], message }) => {
    const flag = String(option).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return option ? `--${flag}: ${message}` : message;
  });
  throw new InputError(`Cannot generate documents. ${problems.join("; ")}.`);
}

async function generateCase(plan: DocumentPlan, signal: AbortSignal): Promise<GeneratedCase> {
  const { id, language, kind, variant } = plan;
  const { files, rows } = await renderDocument(plan, { signal });
  const severity = kind === "digital" ? [] : [`severity:${plan.severity}`];
  return {
    id,
    files,
    expectedOutput: { parameters: rows },
    metadata: {
      language,
      kind,
      tags: [`layout:${plan.layout}`, ...severity, "synthetic"],
      labelledBy: "generator",
      ...(variant && { scenario: variant.name }),
    },
  };
}

/** Renders on every core, a few documents ahead of the caller, and yields them in order. */
export async function* generate(request: GenerateRequest): AsyncIterable<GeneratedCase> {
  const plans = planDocuments({
    ...request,
    languages: requestedLanguages(request.languages),
    options: readOptions(request.options),
  });
  yield* workAhead(plans, 2 * poolSize() + 1, generateCase);
}
