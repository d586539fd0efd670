import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { DEFAULT_HELD_OUT_SHARE } from "../../../core/sides.ts";
import { splitTable, summariseSplit } from "../../../datasets/split-text.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import { api, send } from "../../api/client.ts";
import { refresh } from "../../api/query-client.ts";
import { Dialog } from "../../components/dialog.tsx";
import { TextField, Tick } from "../../components/fields.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { DataTable } from "../../report/data-table.tsx";
import { Warnings } from "../../report/warnings.tsx";

interface SplitDialogProps {
  readonly dataset: DatasetDetail;
  readonly onClose: () => void;
}

/** Shows what a split would do, as `dataset split --dry-run` does, before it is made. */
export function SplitDialog({ dataset: { name, split }, onClose }: SplitDialogProps): ReactNode {
  const [share, setShare] = useState(String(split?.heldOutShare ?? DEFAULT_HELD_OUT_SHARE));
  const [seed, setSeed] = useState(String(split?.seed ?? 1));
  const [fresh, setFresh] = useState(false);
  const isFixed = split !== undefined && !fresh;
  const route = api.datasets[":dataset"].split;
  const param = { dataset: name };
  const json = isFixed ? {} : { heldOutShare: Number(share), seed: Number(seed), fresh };
  const preview = useQuery({
    queryKey: ["split", name, split, json],
    queryFn: () => send(route.$post, { param, json: { ...json, dryRun: true } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const change = useMutation({
    mutationFn: async (wanted: "split" | "undo"): Promise<unknown> =>
      wanted === "split"
        ? send(route.$post, { param, json })
        : send(route.undo.$post, { param, json: {} }),
    onSuccess() {
      onClose();
      void refresh("datasets");
    },
  });
  const { data } = preview;
  return (
    <Dialog title="Split dataset" onClose={onClose}>
      <div className="stack change">
        <p className="muted">
          Held-out cases are scored, but their errors stay closed, so that you do not tune on them.
        </p>
        {split && (
          <Tick checked={fresh} onChange={setFresh}>
            Draw every side again
          </Tick>
        )}
        {!isFixed && (
          <div className="cluster">
            <TextField
              label="Share to hold out"
              type="number"
              min={0}
              max={1}
              step={0.05}
              value={share}
              onChange={setShare}
            />
            <TextField label="Seed" type="number" min={0} value={seed} onChange={setSeed} />
          </div>
        )}
        {data && (
          <>
            <strong>{summariseSplit(data)}</strong>
            <DataTable table={{ ...splitTable(data), title: "Cases" }} />
            <Warnings warnings={data.warnings} />
          </>
        )}
        <ErrorNotice error={change.error ?? preview.error} />
        <footer className="cluster">
          {split && (
            <OnceButton className="destructive" onClick={() => change.mutateAsync("undo")}>
              Undo the split and open every case
            </OnceButton>
          )}
          <OnceButton
            className="primary"
            disabled={!data || preview.isPlaceholderData || (split && data.changed.length === 0)}
            onClick={() => change.mutateAsync("split")}
          >
            {isFixed ? "Give new cases a side" : "Split"}
          </OnceButton>
        </footer>
      </div>
    </Dialog>
  );
}
