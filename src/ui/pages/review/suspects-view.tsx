import { type ReactNode, useEffect, useState } from "react";
import { Link } from "react-router";
import type { SuspectLabel } from "../../../report/suspect-labels.ts";
import { api } from "../../api/client.ts";
import { type Query, useScores } from "../../api/reports.ts";
import { AddressHeldOut } from "../../components/address-held-out.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { nameWithModel } from "../../report/run-names.ts";
import { CaseView } from "./case-view.tsx";
import { Entries, ListWarnings } from "./entries.tsx";
import { ListTabs, type ReviewProps } from "./review-bar.tsx";
import { SuspectBanner } from "./suspect-banner.tsx";
import type { LabelFixer } from "./use-label-fix.ts";
import { idOf, useShownSuspect } from "./use-shown-suspect.ts";

type SuspectsViewProps = ReviewProps & { readonly fixer: LabelFixer };

function opening(suspect: SuspectLabel | undefined): Query {
  return { suspect: suspect && idOf(suspect), row: undefined };
}

export function SuspectsView({ list, address, fixer }: SuspectsViewProps): ReactNode {
  const query = useScores(api.reports.suspects, {
    query: {
      eval: list.run.eval,
      dataset: list.run.datasetPath,
      heldOut: address.view.heldOut,
      ...address.comparator,
    },
  });
  const { items = [], total = 0, runs = [], kinship = [], warnings = [] } = query.data ?? {};
  const shown = useShownSuspect(items, address.view.suspect, list.run.id);
  const isSettled = shown !== undefined && !items.includes(shown.suspect);
  const entries = isSettled ? items.toSpliced(shown.place, 0, shown.suspect) : items;
  const place = shown ? entries.indexOf(shown.suspect) : -1;

  // The address names the suspect, so that a reload shows it again.
  useEffect(() => {
    if (shown && !address.view.suspect) address.go({ suspect: idOf(shown.suspect) }, true);
  });

  function step(by: number): void {
    // A settled suspect is no place to be stuck at.
    const next = entries[place + by] ?? (isSettled ? items.at(-1) : undefined);
    if (next || isSettled) address.go(opening(next), isSettled);
  }

  // Only a press of one of its two buttons moves on from a suspect.
  const [decided, setDecided] = useState<string>();
  const isDecided = shown !== undefined && decided === idOf(shown.suspect);
  useEffect(() => {
    if (decided === undefined || (isDecided && !isSettled)) return;
    setDecided(undefined);
    if (isDecided) step(1);
  });
  useEffect(() => {
    if (fixer.error) setDecided(undefined);
  }, [fixer.error]);

  const voters = runs
    .filter(({ id }) => shown?.suspect.runs.includes(id))
    .map((run) => nameWithModel(run) + (run.id === shown?.runId ? ", shown below" : ""));
  return (
    <>
      <aside className="review-list">
        <ListTabs address={address} />
        <p className="filters muted small">
          {query.data &&
            `${total} where independent pipelines agree against the truth, likeliest first.`}
        </p>
        {kinship.map((sentence) => (
          <p key={sentence} className="filters muted small">
            {sentence}
          </p>
        ))}
        <AddressHeldOut heldOut={query.data?.heldOut} />
        <Entries label="Suspect labels" place={place}>
          {entries.map((one, index) => (
            <Link key={idOf(one)} to={address.urlWith(opening(one))} aria-current={index === place}>
              <span className="truncate">{one.label}</span>
              {isSettled && index === place && <span className="badge good">settled</span>}
              <span className="muted small truncate">
                {[one.field ?? one.kind.replace("-", " "), one.date, one.caseId]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </Link>
          ))}
        </Entries>
        <ListWarnings warnings={warnings} />
      </aside>
      {shown ? (
        <CaseView
          key={`${shown.runId} ${shown.suspect.caseId}`}
          definition={list.eval}
          target={{ runId: shown.runId, caseId: shown.suspect.caseId }}
          repeats={1}
          repeat={shown.repeat}
          row={address.view.row ?? shown.suspect.key}
          address={address}
          fixer={fixer}
          step={step}
          banner={(reviewed) => (
            <SuspectBanner
              {...reviewed}
              isStale={reviewed.isStale || query.isPlaceholderData}
              suspect={shown.suspect}
              voters={voters}
              isSettled={isSettled}
              onDecide={() => setDecided(idOf(shown.suspect))}
            />
          )}
        />
      ) : (
        <Loaded query={query}>
          {() => (
            <Empty title="No label is suspect">
              <p>
                It takes two independent pipelines that agree against a label. Related runs count as
                one.
              </p>
            </Empty>
          )}
        </Loaded>
      )}
    </>
  );
}
