import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { countTags } from "../../../core/count-tags.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import type { CaseStatus } from "../../../store/case-status.ts";
import { path } from "../../api/client.ts";
import { type Option, Select } from "../../components/fields.tsx";
import { RowAction } from "../../components/row-action.tsx";
import { Empty } from "../../components/states.tsx";
import { usePaged } from "../../components/use-paged.tsx";
import { TagForm } from "./tag-form.tsx";

const STATUSES: Readonly<Record<CaseStatus["status"], readonly [tone: string, label: string]>> = {
  unlabelled: ["", "No labels"],
  draft: ["warn", "Draft"],
  verified: ["good", "Verified"],
  broken: ["bad", "Broken"],
};

export function CaseTable({
  name,
  cases,
  onRemove,
}: DatasetDetail & { readonly onRemove: (caseId: string) => void }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const filter = search.get("status") ?? "";
  const tagCounts = countTags(cases.map(({ tags }) => tags));
  const tag = search.get("tag") ?? "";
  const matching = cases
    .filter(({ status }) => filter === "" || status === filter)
    .filter(({ tags }) => tag === "" || tags?.includes(tag));
  const [shown, pager] = usePaged(matching);
  const show = (choice: Record<string, string>): void =>
    setSearch(Object.entries({ status: filter, tag, ...choice }).filter(([, value]) => value));
  const [ticks, setTicks] = useState<ReadonlySet<string>>(new Set());
  // A case that a filter has hidden is not changed unseen.
  const ticked = matching.map(({ id }) => id).filter((id) => ticks.has(id));
  const tagOptions = Object.entries({ ...(tag && { [tag]: 0 }), ...tagCounts }).map(
    ([one, amount]): Option => [one, `${one} (${amount})`],
  );
  const statuses = Object.entries(STATUSES).map(
    ([status, [, label]]): Option => [
      status,
      `${label} (${cases.filter((entry) => entry.status === status).length})`,
    ],
  );
  if (cases.length === 0)
    return (
      <Empty title="No documents yet">
        <p>Drop reports above to begin.</p>
      </Empty>
    );
  return (
    <>
      <div className="cluster">
        <Select
          aria-label="Show"
          options={[["", "All cases"], ...statuses]}
          value={filter}
          onChange={(status) => show({ status })}
        />
        {tagOptions.length > 0 && (
          <Select
            aria-label="With the tag"
            options={[["", "Any tag"], ...tagOptions]}
            value={tag}
            onChange={(chosen) => show({ tag: chosen })}
          />
        )}
        <span className="spacer" />
        {pager}
      </div>
      {ticked.length > 0 && <TagForm dataset={name} caseIds={ticked} />}
      <div className="card flush">
        <table className="named-rows">
          <thead>
            <tr>
              <td className="tick">
                <input
                  type="checkbox"
                  aria-label="Tick all, to tag them"
                  title="Tick all, to tag them"
                  checked={ticked.length > 0 && ticked.length === matching.length}
                  onChange={({ target }) =>
                    setTicks(new Set(target.checked ? matching.map(({ id }) => id) : []))
                  }
                />
              </td>
              <th>Case</th>
              <th>Status</th>
              <th className="number">Rows</th>
              <th>Tags</th>
              <th>Drafted by</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, status, rows, seededBy, tags, problem }) => (
              <tr key={id}>
                <td className="tick">
                  <input
                    type="checkbox"
                    aria-label={`Tick ${id}`}
                    checked={ticks.has(id)}
                    onChange={({ target }) =>
                      setTicks(
                        new Set(
                          target.checked
                            ? [...ticks, id]
                            : [...ticks].filter((other) => other !== id),
                        ),
                      )
                    }
                  />
                </td>
                <th scope="row">
                  <Link to={path`/annotate/${name}/${id}`}>{id}</Link>
                </th>
                <td className="wrapping">
                  <span className={`badge ${STATUSES[status][0]}`}>{STATUSES[status][1]}</span>{" "}
                  {problem}
                </td>
                <td className="number">{rows}</td>
                <td className="wrapping">{tags?.join(", ")}</td>
                <td className="muted wrapping">{seededBy}</td>
                <td className="row-actions">
                  <RowAction verb="Remove" of={id} onClick={() => onRemove(id)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
