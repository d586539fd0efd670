import { useState } from "react";
import { useParams } from "react-router";
import { UPLOADS } from "../../core/uploads.ts";
import { api, path } from "../api/client.ts";
import { useApi } from "../api/query-client.ts";
import { type Query, reviewUrl, useAddress, useBoards, withQuery } from "../api/reports.ts";

export type Section = "dashboard" | "run" | "review" | "duels" | "annotate";

/** What the user was last looking at. */
interface Place {
  readonly eval?: string | undefined;
  readonly datasetPath?: string | undefined;
  /** Set where the address itself names a dataset under `datasets/`. */
  readonly datasetName?: string | undefined;
  /** A comparator's switches mean something only to the eval that they were set for. */
  readonly scoring?: { readonly eval: string | undefined; readonly comparator: Query };
}

function usePlace(section: Section, defaultEval: string | undefined): Place {
  const { view, comparator } = useAddress();
  const { runId: reviewed, runs, dataset: annotated } = useParams();
  const runId = reviewed ?? runs?.split(",")[0];
  const { data: run } = useApi(api.runs[":run"].report, { param: { run: runId ?? "" } }, ["runs"], {
    enabled: runId !== undefined,
  });
  const [last, setLast] = useState<Place>({});

  function here(): Place {
    const { scoring } = last;
    if (section === "dashboard") {
      const evalId = view.eval ?? defaultEval;
      return { eval: evalId, datasetPath: view.dataset, scoring: { eval: evalId, comparator } };
    }
    if (run) {
      const own = section === "review" ? { eval: run.eval, comparator } : scoring;
      return { eval: run.eval, datasetPath: run.datasetPath, scoring: own };
    }
    if (section === "review" || section === "duels" || (section === "run" && !view.dataset))
      return last;
    const datasetName = section === "run" ? view.dataset : annotated;
    const datasetPath = datasetName && `datasets/${datasetName}`;
    return datasetPath === last.datasetPath
      ? { ...last, datasetName }
      : { datasetPath, datasetName, scoring };
  }

  const place = here();
  if (JSON.stringify(place) !== JSON.stringify(last)) setLast(place);
  return place;
}

/** The top bar's addresses, which keep the dataset and the comparator from page to page. */
export function useSectionLinks(section: Section): Record<Section, string> {
  const boards = useBoards().data?.boards ?? [];
  const place = usePlace(section, boards[0]?.eval);
  const onDataset = boards.filter(({ datasetPath }) => datasetPath === place.datasetPath);
  const board = onDataset.find((one) => one.eval === place.eval) ?? onDataset[0];
  const shown = board ?? boards[0];
  const comparator = shown?.eval === place.scoring?.eval ? place.scoring?.comparator : {};
  const dataset = place.datasetName ?? (board?.isListed ? board.dataset : undefined);
  // The uploads are every file ever dropped, so they are never chosen on the user's behalf.
  const toRun = dataset !== undefined && dataset !== UPLOADS && section !== "run";
  return {
    dashboard: withQuery("/", { eval: board?.eval, dataset: board?.datasetPath, ...comparator }),
    run: withQuery("/run", toRun ? { eval: board?.eval, dataset } : {}),
    review: shown ? reviewUrl(shown.latestRun, { ...comparator }) : "/review",
    duels: withQuery("/duels", { eval: board?.eval, dataset: board?.datasetPath }),
    annotate: dataset && section !== "annotate" ? path`/annotate/${dataset}` : "/annotate",
  };
}
