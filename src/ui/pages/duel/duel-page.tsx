import "./duel.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link, useParams } from "react-router";
import { AUDIT_ADVICE } from "../../../decide/duel/duel-sections.ts";
import { count } from "../../../report/wording.ts";
import { api, path, type ReplyOf, send } from "../../api/client.ts";
import { queryOf, refresh } from "../../api/query-client.ts";
import { TextField } from "../../components/fields.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { Page } from "../../components/page.tsx";
import { ErrorNotice, Loaded } from "../../components/states.tsx";
import { DataTable } from "../../report/data-table.tsx";
import { SectionView } from "../../report/section-view.tsx";
import { Warnings } from "../../report/warnings.tsx";
import { GainChart } from "./gain-chart.tsx";

/** Others may be ruling, here or with a script. */
const LOOK_EVERY_MS = 5000;

const route = api.duels[":duel"];
type ShownDuel = ReplyOf<typeof route.$get>;
type DuelProps = { readonly duel: ShownDuel };

function Settings({ duel }: DuelProps): ReactNode {
  const [budget, setBudget] = useState(`${duel.budget}`);
  const [audit, setAudit] = useState(`${duel.audit?.cases.length ?? 0}`);
  const param = { duel: duel.id };
  const saving = useMutation({
    mutationFn: () =>
      send(route.$patch, { param, json: { budget: Number(budget), audit: Number(audit) } }),
    onSuccess: () => refresh("duels"),
  });
  const drafting = useMutation({ mutationFn: () => send(route.drafts.$post, { param }) });
  return (
    <form className="card stack" aria-label="Settings">
      <div className="cluster duel-form">
        <TextField
          label="Budget of rulings"
          type="number"
          min={1}
          required
          value={budget}
          onChange={setBudget}
        />
        <TextField
          label="Whole cases to audit"
          type="number"
          min={0}
          required
          value={audit}
          onChange={setAudit}
        />
        <OnceButton submits onClick={() => saving.mutateAsync()}>
          Save
        </OnceButton>
        <span className="spacer" />
        {drafting.data && (
          <span role="status">Drafted {count(drafting.data.drafted.length, "label")}.</span>
        )}
        <OnceButton
          title="For each unlabelled case that is ruled to its end"
          onClick={() => drafting.mutateAsync()}
        >
          Draft labels from the rulings
        </OnceButton>
      </div>
      <ErrorNotice error={saving.error ?? drafting.error} />
    </form>
  );
}

function AuditList({ duel: { audit, dataset, datasetPath } }: DuelProps): ReactNode {
  if (!audit || audit.sharedErrors) return null;
  return (
    <section className="card stack" aria-label="Audit">
      <h2>To label for the audit</h2>
      <p className="muted">{AUDIT_ADVICE}</p>
      <div className="cluster">
        {audit.cases.map(({ caseId, isLabelled }) => (
          <span key={caseId} className={isLabelled ? "badge good" : "badge"}>
            {datasetPath === `datasets/${dataset}` ? (
              <Link to={path`/annotate/${dataset}/${caseId}`}>{caseId}</Link>
            ) : (
              caseId
            )}
            {isLabelled && "✓"}
          </span>
        ))}
      </div>
    </section>
  );
}

function DuelView({ duel }: DuelProps): ReactNode {
  const { id, a, b, left, spent, sections, countedDocuments } = duel;
  const toRule = (
    <Link className="button primary" to={path`/duels/${id}/rule`}>
      {spent > 0 ? "Go on ruling" : "Start ruling"}
    </Link>
  );
  return (
    <Page
      title={`${a.label} against ${b.label}`}
      lead={<Link to="/duels">All duels</Link>}
      actions={left > 0 && toRule}
    >
      <Warnings warnings={duel.warnings} />
      <SectionView section={sections.verdict}>
        {countedDocuments > 0 && <GainChart rows={duel} critical={duel.critical} />}
      </SectionView>
      <Settings key={id} duel={duel} />
      <AuditList duel={duel} />
      {sections.differences.tables?.map((table) => (
        <DataTable key={table.title} table={table} />
      ))}
    </Page>
  );
}

export function DuelPage(): ReactNode {
  const { duel = "" } = useParams();
  const query = useQuery({
    ...queryOf(route, { param: { duel } }, ["runs", "datasets", "duels"]),
    refetchInterval: LOOK_EVERY_MS,
    // A verdict from before the last rulings must not show even for a moment.
    gcTime: 0,
  });
  return <Loaded query={query}>{(shown) => <DuelView duel={shown} />}</Loaded>;
}
