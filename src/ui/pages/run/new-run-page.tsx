import "./run.css";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { DEFAULT_EVAL } from "../../../core/registry.ts";
import type { DatasetSummary } from "../../../server/routes/datasets.ts";
import { api } from "../../api/client.ts";
import { type Catalogue, useDatasets, useStrategies } from "../../api/datasets.ts";
import { useApi } from "../../api/query-client.ts";
import { Page } from "../../components/page.tsx";
import { ErrorNotice, Loaded, Loading } from "../../components/states.tsx";
import { useIsUploading } from "../../components/upload-zone.tsx";
import { InputPicker } from "./input-picker.tsx";
import { RecentRuns } from "./recent-runs.tsx";
import { shownForm } from "./run-body.ts";
import { RunSettings } from "./run-settings.tsx";
import { StartRun } from "./start-run.tsx";
import { StrategyList } from "./strategy-list.tsx";
import { useRunForm } from "./use-run-form.ts";

interface FormProps {
  readonly catalogue: Catalogue;
  /** Undefined while they are being counted. */
  readonly datasets: readonly DatasetSummary[] | undefined;
}

function RunFormView({ catalogue, datasets }: FormProps): ReactNode {
  const [search] = useSearchParams();
  const named = datasets?.find(({ name }) => name === search.get("dataset"));
  const [whole, change] = useRunForm(named?.evals[0] ?? DEFAULT_EVAL);
  const { evalId } = whole;
  const strategies = useStrategies(evalId);
  const listings = strategies.data ?? [];
  const fitting = datasets?.filter(({ evals, total }) => evals.includes(evalId) && total > 0);
  const takesFiles = catalogue.evals.some(
    (each) => each.evalId === evalId && each.inputKind === "document",
  );
  const form = shownForm(whole, {
    datasets: fitting?.map(({ name }) => name) ?? [],
    takesFiles,
    listings,
  });
  const isUploading = useIsUploading();
  const isLocal = form.choices.every((choice) =>
    listings.some(({ id, family }) => id === choice.id && family === "local"),
  );
  return (
    <div className="run-form">
      <div className="stack">
        <section className="card stack" aria-label="Input">
          <h2>Input</h2>
          <InputPicker
            evals={catalogue.evals}
            datasets={fitting}
            takesFiles={takesFiles}
            form={form}
            change={change}
          />
          <RunSettings form={form} change={change} />
          <StartRun form={form} isLocal={isLocal} isUploading={isUploading} />
        </section>
        <RecentRuns />
      </div>
      <section className="card flush" aria-label="Strategies">
        <Loaded query={strategies}>
          {(loaded) => (
            <StrategyList
              key={evalId}
              listings={loaded}
              catalogue={catalogue}
              choices={form.choices}
              change={change}
            />
          )}
        </Loaded>
      </section>
    </div>
  );
}

export function NewRunPage(): ReactNode {
  const catalogue = useApi(api.catalogue, {});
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
            <RunFormView catalogue={loaded} datasets={datasets.data} />
          )
        }
      </Loaded>
      <ErrorNotice error={datasets.error} />
    </Page>
  );
}
