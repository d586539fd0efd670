import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Report } from "../../../report/build-report.ts";
import type { RunChoice } from "../../../server/reports/run-choices.ts";
import { api } from "../../api/client.ts";
import { useScores, withQuery } from "../../api/reports.ts";
import { AddressHeldOut } from "../../components/address-held-out.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { ComparisonChoice, ComparisonView } from "../../report/comparison-view.tsx";
import type { BoardAddress } from "./use-board-address.ts";
import { useRunChoices } from "./use-run-choices.ts";

interface CompareViewProps {
  readonly report: Report;
  readonly address: BoardAddress;
}

function Comparing({
  report,
  address,
  runs,
}: CompareViewProps & { readonly runs: readonly RunChoice[] }): ReactNode {
  const { view, scope } = address;
  const [best = "", second = ""] = new Set([
    ...report.leaderboard.rows.map(({ run }) => run.id),
    ...runs.map(({ id }) => id),
  ]);
  const { a = second, b = best, score = report.eval.primaryScore } = view;
  const query = useScores(api.reports.comparison, { query: { ...scope, a, b, score } }, a !== b);
  return (
    <>
      <ComparisonChoice
        definition={report.eval}
        runs={runs}
        value={{ a, b, score }}
        onChange={address.go}
      />
      <p className="muted">
        This compares labelled cases. To use the others too,{" "}
        <Link to={withQuery("/duels", { eval: scope.eval, dataset: scope.dataset, a, b })}>
          open a duel
        </Link>
        .
      </p>
      {a === b ? (
        <p className="notice warn">Choose two different runs.</p>
      ) : (
        <div className="stack board-content" aria-busy={query.isPlaceholderData}>
          <Loaded query={query}>
            {(comparison) => (
              <>
                <AddressHeldOut heldOut={comparison.heldOut} />
                <ComparisonView comparison={comparison} linkTo={address.reviewUrl} />
              </>
            )}
          </Loaded>
        </div>
      )}
    </>
  );
}

export function CompareView({ report, address }: CompareViewProps): ReactNode {
  const choices = useRunChoices(report, address, [address.view.a, address.view.b]);
  return (
    <Loaded query={choices}>
      {(runs) =>
        runs.length < 2 ? (
          <Empty title="A comparison needs two runs on this dataset" />
        ) : (
          <Comparing report={report} address={address} runs={runs} />
        )
      }
    </Loaded>
  );
}
