import type { ReactNode } from "react";
import { type Option, Select, Tick } from "../components/fields.tsx";
import { type NamedRun, runOptions } from "./run-names.ts";

/** As it stands in the page's address. */
export type ErrorChoice = Readonly<
  Partial<Record<"run" | "kind" | "critical" | "search" | "pattern" | "page", string | undefined>>
>;

/** Any change but of the page starts at the first, and another set of errors has other patterns. */
export function changeChoice(choice: ErrorChoice, change: ErrorChoice): ErrorChoice {
  const { run, kind, critical, search, pattern } = choice;
  const isRegrouped = "run" in change || "kind" in change || "critical" in change;
  const kept = { run, kind, critical, search, pattern: isRegrouped ? undefined : pattern };
  return { ...kept, page: undefined, ...change };
}

interface ErrorChoicesProps {
  readonly runs: readonly NamedRun[];
  readonly kinds: Readonly<Record<string, number>> | undefined;
  readonly choice: ErrorChoice;
  readonly onChange: (change: ErrorChoice) => void;
  readonly children?: ReactNode;
}

export function ErrorChoices(props: ErrorChoicesProps): ReactNode {
  const { runs, kinds, choice, onChange, children } = props;
  const counts = { ...(choice.kind && { [choice.kind]: 0 }), ...kinds };
  const kindOptions = Object.entries(counts).map(
    ([kind, count]): Option => [kind, `${kind} (${count})`],
  );
  return (
    <div className="cluster">
      <Select
        aria-label="Run"
        options={runOptions(runs)}
        value={choice.run}
        onChange={(run) => onChange({ run })}
      />
      <Select
        aria-label="Kind of error"
        options={[["", "Every kind"], ...kindOptions]}
        value={choice.kind ?? ""}
        onChange={(kind) => onChange({ kind })}
      />
      <Tick
        checked={choice.critical === "true"}
        onChange={(isOn) => onChange({ critical: isOn ? "true" : undefined })}
      >
        Only critical
      </Tick>
      <input
        type="search"
        aria-label="Case"
        placeholder="Case"
        defaultValue={choice.search}
        onChange={({ target }) => onChange({ search: target.value })}
      />
      <span className="spacer" />
      {children}
    </div>
  );
}
