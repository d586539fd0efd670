import type { ReactNode } from "react";
import type { Prompt } from "../../../core/prompt.ts";
import type { StageRecord } from "../../../core/stage.ts";
import { count, formatCost, formatDuration } from "../../../report/wording.ts";
import type { CaseReview } from "../../../server/reports/case-review.ts";
import { Figures } from "../../report/case-summary.tsx";

interface TextProps {
  readonly title: string;
  readonly text: string | undefined;
  readonly isOpen?: boolean;
}

function Text({ title, text, isOpen }: TextProps): ReactNode {
  if (text === undefined) return null;
  return (
    <details open={isOpen}>
      <summary>{title}</summary>
      <pre>{text}</pre>
    </details>
  );
}

interface StageProps {
  readonly stage: StageRecord;
  readonly prompts: readonly Prompt[];
  /** The prompts that are no stage's own, but fill a variable in one. */
  readonly included: readonly Prompt[];
}

function Stage({ stage, prompts, included }: StageProps): ReactNode {
  const { name, model, answeredBy, usage, prompt, attempts, error } = stage;
  const promptText = prompts.find(
    (one) => one.name === prompt?.name && one.version === prompt.version,
  )?.text;
  return (
    <section className="card stack" aria-label={`Stage ${name}`}>
      <header className="cluster">
        <h3>{name}</h3>
        {stage.cached && (
          <span className="badge">
            {stage.shared ? "shared" : "cached"}: time of the first call
          </span>
        )}
        {attempts > 1 && <span className="badge warn">{count(attempts, "attempt")}</span>}
      </header>
      <Figures
        figures={{
          Time: formatDuration(stage.durationMs),
          Cost: formatCost(stage.costUsd),
          "Model that answered": answeredBy,
          "Model asked for": model !== answeredBy && model,
          "Tokens in": usage?.input?.toString(),
          "of them cached": usage?.cachedInput?.toString(),
          "Tokens out": usage?.output?.toString(),
          "of them reasoning": usage?.reasoning?.toString(),
        }}
      />
      {error && <p className="notice bad">{error}</p>}
      <Text title={`Prompt ${prompt?.name}, version ${prompt?.version}`} text={promptText} />
      {promptText?.includes("{{") &&
        included.map((part) => (
          <Text
            key={part.name}
            title={`Included prompt ${part.name}, version ${part.version}`}
            text={part.text}
          />
        ))}
      <Text title="Sent with the prompt" text={stage.request} />
      <Text title="Raw reply" text={stage.rawReply} isOpen />
      <Text title="Notes" text={JSON.stringify(stage.notes, null, 2)} />
    </section>
  );
}

export function StagesView({ scored, stages, prompts, output }: CaseReview): ReactNode {
  const included = prompts.filter(({ name }) =>
    stages.every(({ prompt }) => prompt?.name !== name),
  );
  return (
    <div className="stack stages">
      {stages.length === 0 && <p className="notice">No stage was recorded for this case.</p>}
      {[...stages.entries()].map(([place, stage]) => (
        <Stage key={place} stage={stage} prompts={prompts} included={included} />
      ))}
      <section className="card stack" aria-label="Result">
        <h3>Result</h3>
        <Figures
          figures={{
            Time: formatDuration(scored.latencyMs),
            Cost: formatCost(scored.cost.usd, scored.cost.knownUsd),
          }}
        />
        {scored.error && <p className="notice bad">{scored.error.message}</p>}
        <Text title="Output" text={JSON.stringify(output ?? undefined, null, 2)} isOpen />
      </section>
    </div>
  );
}
