import { type ReactNode, useMemo } from "react";
import { describeSuspect } from "../../report/formats/report-tables.ts";
import { describeKinship } from "../../report/kinship.ts";
import { hearRuns, type SuspectLabel } from "../../report/suspect-labels.ts";
import { Anchor } from "../report/anchor.tsx";
import { Panel } from "../report/panel.tsx";
import { namedRuns, nameWithModel } from "../report/run-names.ts";
import { useShown } from "../report/use-shown.tsx";
import type { Scored } from "./use-report.ts";
import { linkTo } from "./use-view.ts";

const ROWS_AT_FIRST = 50;

function linkToRow({ caseId, key, runs: [run] }: SuspectLabel): string {
  return linkTo({ tab: "cases", case: caseId, run, row: key });
}

export function SuspectsTab({ report, runs }: Scored): ReactNode {
  const { suspectLabels, kinship } = useMemo(() => hearRuns(runs), [runs]);
  const [shown, more] = useShown(suspectLabels, ROWS_AT_FIRST);
  return (
    <Panel
      title="Suspect labels"
      lead="Independent pipelines agree with each other against the truth. The likeliest come first."
      actions={more}
      notes={describeKinship(kinship, report.runs)}
    >
      {shown.length === 0 ? (
        <p className="muted">
          There are none. It takes two independent pipelines that agree against a label.
        </p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Case</th>
              <th>Row</th>
              <th>Finding</th>
              <th>Runs that agree</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((suspect) => (
              <tr key={JSON.stringify(suspect)}>
                <td>{suspect.caseId}</td>
                <td>
                  <Anchor to={linkToRow(suspect)}>{suspect.label}</Anchor>
                </td>
                <td>{describeSuspect(suspect)}</td>
                <td className="muted">
                  {namedRuns(report)
                    .filter(({ id }) => suspect.runs.includes(id))
                    .map(nameWithModel)
                    .join(", ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
