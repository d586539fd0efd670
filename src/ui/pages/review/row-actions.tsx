import type { ReactNode } from "react";
import { Link } from "react-router";
import { isError, type Outcome, type Verdict } from "../../../core/verdict.ts";
import { OnceButton } from "../../components/once-button.tsx";
import type { ReviewedCaseProps } from "./case-props.ts";

const EFFECTS: Readonly<Partial<Record<Outcome, string>>> = {
  missed: ": remove the label",
  invented: ": add the label",
};

/** Many pipelines do not read these at all, which is no reason to erase them. */
const OPTIONAL_FIELDS = ["flag", "date"];

function differingFields({ outcome, fields }: Verdict): string[] {
  if (outcome !== "wrong" && outcome !== "correct") return [];
  return Object.entries(fields)
    .filter(([name, { agrees, actual }]) =>
      OPTIONAL_FIELDS.includes(name) ? !agrees && actual : !agrees && outcome === "wrong",
    )
    .map(([name]) => name);
}

/** What can be done about one verdict. Each field that differs is a decision of its own. */
export function RowActions(props: ReviewedCaseProps & { readonly verdict: Verdict }): ReactNode {
  const { definition, target, address, fixer, review, isStale, verdict } = props;
  const { key, label = key, outcome } = verdict;
  const { repeat } = review.scored;
  const truthHash = review.scored.truthHash ?? "";
  const fields = differingFields(verdict);
  const isAcceptable = !isError(verdict) || review.acceptable.includes(outcome);
  const isOneChoice = fields.length <= 1 && isError(verdict);

  function button(field: string | undefined, text: string, name?: string): ReactNode {
    function accept(): unknown {
      // The button is about to go, and would take the focus with it.
      document.activeElement?.closest<HTMLElement>("tbody, .field-diff")?.focus();
      return fixer.accept(target, { key, field, truthHash, repeat, ...address.comparator }, label);
    }
    return (
      <OnceButton key={field} aria-label={name} disabled={isStale} onClick={accept}>
        {text}
      </OnceButton>
    );
  }

  if (!isError(verdict) && fields.length === 0) return null;
  return (
    <span className="cluster row-actions">
      {isAcceptable &&
        (isOneChoice ? (
          button(fields[0], `The pipeline is right${EFFECTS[outcome] ?? ""}`)
        ) : (
          <>
            <span className="muted">The pipeline is right about the</span>
            {fields.map((field) =>
              button(field, field, `The pipeline is right about the ${field}`),
            )}
          </>
        ))}
      {definition.inputKind === "document" && (
        <Link className="button" to={address.urlWith({ tab: "edit", row: key })}>
          Edit
        </Link>
      )}
    </span>
  );
}
