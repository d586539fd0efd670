import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { count } from "../../../report/wording.ts";
import { api, send } from "../../api/client.ts";
import { refresh } from "../../api/query-client.ts";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { Warnings } from "../../report/warnings.tsx";

interface TagFormProps {
  readonly dataset: string;
  readonly caseIds: string[];
}

/** Adds a tag to the ticked cases, or removes it. */
export function TagForm({ dataset, caseIds }: TagFormProps): ReactNode {
  const [typed, setTyped] = useState("");
  const tag = typed.trim();
  const tagging = useMutation({
    mutationFn: (verb: "add" | "remove") =>
      send(api.datasets[":dataset"].tags.$post, {
        param: { dataset },
        json: { caseIds, [verb]: [tag] },
      }),
    onSuccess: () => refresh("datasets"),
  });
  return (
    <form className="stack" onSubmit={(event) => event.preventDefault()}>
      <div className="cluster">
        <span>{count(caseIds.length, "case")} ticked</span>
        <input
          aria-label="Tag"
          placeholder="Tag"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <OnceButton submits disabled={!tag} onClick={() => tagging.mutateAsync("add")}>
          Add tag
        </OnceButton>
        <OnceButton disabled={!tag} onClick={() => tagging.mutateAsync("remove")}>
          Remove tag
        </OnceButton>
        <span className="muted" role="status">
          {tagging.data && `Changed ${count(tagging.data.changed.length, "case")}.`}
        </span>
      </div>
      <Warnings warnings={tagging.data?.warnings ?? []} />
      <ErrorNotice error={tagging.error} />
    </form>
  );
}
