import type { ReactNode } from "react";
import type { Verdict } from "../../../core/verdict.ts";
import { describeSuspect } from "../../../report/formats/report-tables.ts";
import { areReadAlike, type SuspectLabel } from "../../../report/suspect-labels.ts";
import { OnceButton } from "../../components/once-button.tsx";
import type { ReviewedCaseProps } from "./case-props.ts";

interface SuspectBannerProps extends ReviewedCaseProps {
  readonly suspect: SuspectLabel;
  readonly voters: readonly string[];
  readonly isSettled: boolean;
  /** Called as a button is pressed. */
  readonly onDecide: () => void;
}

/** The queue and the case are fetched apart, and a key may have passed to another row in between. */
function isAbout(suspect: SuspectLabel, { outcome, fields }: Verdict): boolean {
  const { kind, field, value, expected, suggested } = suspect;
  if (field !== null)
    return fields[field]?.expected === expected && areReadAlike(fields[field]?.actual, suggested);
  return kind === "unfound-row"
    ? outcome === "missed" && areReadAlike(fields.value?.expected, value)
    : outcome === "invented" && areReadAlike(fields.value?.actual, value);
}

function describeFix({ kind, agreed }: SuspectLabel, { fields }: Verdict): string {
  if (kind === "unfound-row") return "remove the row.";
  const written = agreed
    .flatMap((name) => (fields[name]?.actual ? `${name} "${fields[name].actual}"` : []))
    .join(", ");
  if (kind === "field") return `write ${written}, and nothing else.`;
  const disputed = Object.keys(fields).filter((name) => !agreed.includes(name));
  const rest = disputed.length > 0 ? ` Left empty, as they differ: ${disputed.join(", ")}.` : "";
  return `add a row with ${written}.${rest}`;
}

export function SuspectBanner(props: SuspectBannerProps): ReactNode {
  const { suspect, voters, isSettled, onDecide, target, address, fixer, review, isStale } = props;
  const { key, kind, field, label, date, agreed } = suspect;
  const { repeat, verdicts } = review.scored;
  const truthHash = review.scored.truthHash ?? "";
  const verdict = verdicts?.find((one) => one.key === key && isAbout(suspect, one));
  const isBlocked = isSettled || isStale || !review.isInDataset;

  function accept(): unknown {
    onDecide();
    const only = kind === "unlabelled-row" ? agreed.join() : undefined;
    const query = { key, field: field ?? undefined, only, truthHash, repeat };
    return fixer.accept(target, { ...query, ...address.comparator }, label);
  }

  function confirm(): unknown {
    onDecide();
    return fixer.confirm(target, suspect);
  }

  function outlook(): string {
    if (isSettled) return "This is no longer suspect. Next goes on.";
    if (!verdict) return "The run shown no longer differs from the label in this way.";
    return `Agreeing with them will ${describeFix(suspect, verdict)}`;
  }

  return (
    <div className={`notice strip suspect-banner ${isSettled ? "good" : "warn"}`}>
      <div>
        <p>
          <strong>{label}</strong>
          {date && ` on ${date}`}: {describeSuspect(suspect)}{" "}
          <span className="muted">({voters.join("; ")})</span>
        </p>
        <p className="small" role="status">
          {outlook()}
        </p>
      </div>
      <OnceButton disabled={isBlocked || !verdict} onClick={accept}>
        The pipelines are right
      </OnceButton>
      <OnceButton disabled={isBlocked} onClick={confirm}>
        The label is right
      </OnceButton>
    </div>
  );
}
