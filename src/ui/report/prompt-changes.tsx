// biome-ignore-all lint/suspicious/noArrayIndexKey: the lines are plain text with no state.
import "./prompt-changes.css";
import type { ReactNode } from "react";
import { promptChangeTitle } from "../../decide/explain-comparison.ts";
import type { SetupChanges } from "../../decide/setup-changes.ts";
import { Panel } from "./panel.tsx";

function Line({ text }: { readonly text: string }): ReactNode {
  if (text.startsWith("+")) return <ins>{text}</ins>;
  return text.startsWith("-") ? <del>{text}</del> : <span>{text}</span>;
}

export function PromptChanges({ prompts }: Pick<SetupChanges, "prompts">): ReactNode {
  return prompts.map((change, place) => (
    <Panel key={place} title={promptChangeTitle(change)}>
      <div className="prompt-changes small">
        {change.lines.map((text, line) => (
          <Line key={line} text={text} />
        ))}
      </div>
    </Panel>
  ));
}
