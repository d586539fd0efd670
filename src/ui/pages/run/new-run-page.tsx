import "./run.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { DEFAULT_EVAL } from "../../../core/registry.ts";
import { formatStrategySpec } from "../../../core/strategy-spec.ts";
import { count } from "../../../report/wording.ts";
import type { Catalogue } from "../../../server/routes/catalogue.ts";
import type { DatasetSummary } from "../../../server/routes/datasets.ts";
import type { StartedReply } from "../../../server/routes/run.ts";
import type { RunRequestBody } from "../../../server/run-request.ts";
import { api } from "../../api/client.ts";
import { useDatasets, useStrategies } from "../../api/datasets.ts";
import { useApi } from "../../api/query-client.ts";
import { Page } from "../../components/page.tsx";
import { ErrorNotice, Loaded, Loading } from "../../components/states.tsx";
import { InputPicker, UPLOADS } from "./input-picker.tsx";
import { RecentRuns } from "./recent-runs.tsx";
import { runAddress } from "./run-address.ts";
import { RunSettings, type Settings } from "./run-settings.tsx";
import { type Choices, StrategyList } from "./strategy-list.tsx";

interface FormProps {
  readonly catalogue: Catalogue;
  /** Undefined while they are being counted. */
  readonly datasets: readonly DatasetSummary[] | undefined;
}

function RunForm({ catalogue, datasets }: FormProps): ReactNode {
  const navigate = useNavigate();
  const [search] = useSearchParams();
  const named = datasets?.find(({ name }) => name === search.get("dataset"));
  const evalId = search.get("eval") ?? named?.evals[0] ?? DEFAULT_EVAL;
  const dataset = named?.evals.includes(evalId) ? named : undefined;
  const files = search.getAll("file");
  const strategies = useStrategies(evalId);
  const [choicesByEval, setChoicesByEval] = useState<Readonly<Record<string, Choices>>>({});
  const [settings, setSettings] = useState<Settings>({});
  const choices = choicesByEval[evalId] ?? {};
  const specs = Object.entries(choices).map(([id, options]) => formatStrategySpec({ id, options }));

  const start = useMutation({
    mutationFn() {
      const input = dataset
        ? { dataset: dataset.name }
        : { dataset: UPLOADS, cases: files, includeUnlabelled: true, limit: undefined };
      const body: RunRequestBody = { ...settings, ...input, eval: evalId, strategies: specs };
      return api.post<StartedReply>("/run", body);
    },
    onSuccess: ({ runs }) => navigate(runAddress(runs.map(({ id }) => id))),
  });

  const lacking =
    !dataset && files.length === 0
      ? "Choose an input first."
      : specs.length === 0 && "Tick a strategy first.";
  return (
    <div className="run-form">
      <div className="stack">
        <section className="card stack" aria-label="Input">
          <h2>Input</h2>
          <InputPicker
            evals={catalogue.evals}
            evalId={evalId}
            datasets={datasets}
            dataset={dataset}
            files={files}
          />
          <RunSettings
            settings={settings}
            onChange={setSettings}
            hasDataset={dataset !== undefined}
          />
          <ErrorNotice error={start.error} />
          <div className="cluster">
            <button
              type="button"
              className="primary"
              disabled={Boolean(lacking) || start.isPending}
              onClick={() => start.mutate()}
            >
              {specs.length > 0 ? `Run ${count(specs.length, "strategy", "strategies")}` : "Run"}
            </button>
            <span className="muted">{lacking}</span>
          </div>
        </section>
        <RecentRuns />
      </div>
      <section className="card flush" aria-label="Strategies">
        <Loaded query={strategies}>
          {(listings) => (
            <StrategyList
              listings={listings}
              catalogue={catalogue}
              choices={choices}
              onChange={(changed) => setChoicesByEval({ ...choicesByEval, [evalId]: changed })}
            />
          )}
        </Loaded>
      </section>
    </div>
  );
}

export function NewRunPage(): ReactNode {
  const catalogue = useApi<Catalogue>("/catalogue");
  const [search] = useSearchParams();
  const needsDatasets = search.has("dataset");
  // Counting labels reads every truth file, so the rest of the form is asked for first.
  const strategies = useStrategies(search.get("eval") ?? DEFAULT_EVAL);
  const datasets = useDatasets(needsDatasets || !strategies.isPending);
  return (
    <Page title="Run" lead="Choose an input, and tick the strategies to compare on it.">
      <Loaded query={catalogue}>
        {(loaded) =>
          needsDatasets && datasets.isPending ? (
            <Loading />
          ) : (
            <RunForm catalogue={loaded} datasets={datasets.data} />
          )
        }
      </Loaded>
      <ErrorNotice error={datasets.error} />
    </Page>
  );
}
