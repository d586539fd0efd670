import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import type { ListedDuel } from "../../../server/duels/list-duels.ts";
import type { Board } from "../../../server/reports/boards.ts";
import { api, path, send } from "../../api/client.ts";
import { refresh, useApi } from "../../api/query-client.ts";
import { useAddress, useBoards } from "../../api/reports.ts";
import { BoardChoice } from "../../components/board-choice.tsx";
import { Field, SelectField } from "../../components/fields.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { Page } from "../../components/page.tsx";
import { Empty, ErrorNotice, Loaded } from "../../components/states.tsx";
import { runOptions } from "../../report/run-names.ts";

function NewDuel({ boards }: { readonly boards: readonly [Board, ...Board[]] }): ReactNode {
  const { view, go } = useAddress();
  const navigate = useNavigate();
  const board =
    boards.find((one) => one.datasetPath === view.dataset && one.eval === view.eval) ?? boards[0];
  const query = { eval: board.eval, dataset: board.datasetPath, keep: "" };
  const runs = useApi(api.reports.choices, { query }, ["runs"]).data ?? [];
  const [chosen, setChosen] = useState({ a: view.a, b: view.b });
  const known = (id: string | undefined): string | undefined =>
    runs.find((run) => run.id === id)?.id;
  const b = known(chosen.b) ?? runs[0]?.id ?? "";
  const a = known(chosen.a) ?? runs.find(({ id }) => id !== b)?.id ?? "";
  const opening = useMutation({
    mutationFn: () => send(api.duels.$post, { json: { a, b } }),
    onSuccess: ({ id }) => navigate(path`/duels/${id}`),
  });
  return (
    <form className="card stack" aria-label="New duel">
      <h2>New duel</h2>
      <div className="cluster duel-form">
        <Field label="Dataset">
          <BoardChoice
            boards={boards}
            value={board}
            onChange={(other) => go({ eval: other.eval, dataset: other.datasetPath }, true)}
          />
        </Field>
        <SelectField
          label="A, the one in use"
          options={runOptions(runs)}
          value={a}
          onChange={(id) => setChosen({ a: id, b: id === b ? a : b })}
        />
        <SelectField
          label="B, the challenger"
          options={runOptions(runs)}
          value={b}
          onChange={(id) => setChosen({ a: id === a ? b : a, b: id })}
        />
        <OnceButton
          submits
          className="primary"
          disabled={!a || !b}
          onClick={() => opening.mutateAsync()}
        >
          Open the duel
        </OnceButton>
      </div>
      <ErrorNotice error={opening.error} />
    </form>
  );
}

function DuelTable({ duels }: { readonly duels: readonly ListedDuel[] }): ReactNode {
  const removal = useMutation({
    mutationFn: (duel: string) => send(api.duels[":duel"].$delete, { param: { duel } }),
    onSettled: () => refresh("duels"),
  });
  if (duels.length === 0) return null;
  return (
    <div className="card flush">
      <ErrorNotice error={removal.error} />
      <table aria-label="Duels">
        <thead>
          <tr>
            <th>Duel</th>
            <th>Dataset</th>
            <th>Scope</th>
            <th className="number">Budget</th>
            <th>Opened</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {duels.map(({ id, a, b, dataset, eval: evalId, scope, budget, openedAt }) => (
            <tr key={id}>
              <th scope="row">
                <Link to={path`/duels/${id}`}>{`${a} against ${b}`}</Link>
              </th>
              <td>{`${evalId} on ${dataset}`}</td>
              <td className="muted">{scope}</td>
              <td className="number">{budget}</td>
              <td className="muted">{openedAt.slice(0, 10)}</td>
              <td className="number">
                <Link className="button" to={path`/duels/${id}/rule`}>
                  Rule
                </Link>{" "}
                <OnceButton
                  className="quiet"
                  title="Its rulings stay"
                  onClick={() => removal.mutateAsync(id)}
                >
                  Close
                </OnceButton>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function DuelsPage(): ReactNode {
  const duels = useApi(api.duels, {}, ["runs", "duels"]);
  const boards = useBoards();
  return (
    <Page
      title="Duels"
      lead="Decide between two runs without labels, by ruling only where they differ."
    >
      <Loaded query={duels}>{(listed) => <DuelTable duels={listed} />}</Loaded>
      <Loaded query={boards}>
        {(list) => {
          const [first, ...others] = list.boards.filter(({ runs }) => runs > 1);
          return first ? (
            <NewDuel boards={[first, ...others]} />
          ) : (
            <Empty title="A duel needs two runs on one dataset">
              <p>
                <Link to="/run">Run two strategies</Link>, and tick "Also run cases without verified
                labels".
              </p>
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}
