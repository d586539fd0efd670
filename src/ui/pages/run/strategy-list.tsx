import { type ReactNode, useState } from "react";
import { groupBy } from "../../../core/group-by.ts";
import { FAMILY_LABELS } from "../../../core/strategy.ts";
import { formatStrategySpec } from "../../../core/strategy-spec.ts";
import type { StrategyListing } from "../../../runner/list-strategies.ts";
import { api } from "../../api/client.ts";
import type { Catalogue } from "../../api/datasets.ts";
import { useApi } from "../../api/query-client.ts";
import { ErrorNotice } from "../../components/states.tsx";
import { type Choice, newChoice } from "./run-form.ts";
import { StrategyOptions } from "./strategy-options.tsx";
import type { ChangeForm } from "./use-run-form.ts";

interface ListProps {
  readonly listings: readonly StrategyListing[];
  readonly catalogue: Catalogue;
  readonly choices: readonly Choice[];
  readonly change: ChangeForm;
}

interface EntryProps extends Omit<ListProps, "listings"> {
  readonly listing: StrategyListing;
}

interface ChoiceProps extends Omit<EntryProps, "choices"> {
  readonly choice: Choice;
  /** From 1, where the strategy is chosen several times. */
  readonly place: number | undefined;
}

function ChoiceFields({ listing, catalogue, choice, place, change }: ChoiceProps): ReactNode {
  const check = useApi(
    api.strategies.check,
    { query: { eval: listing.eval, spec: formatStrategySpec(choice) } },
    ["prompts"],
    { keepPrevious: true },
  );
  const { missingKeys, warnings } = check.data ?? listing;
  const replaceWith = (...others: Choice[]): void =>
    change(({ choices }) => ({
      choices: choices.flatMap((each) => (each.key === choice.key ? others : each)),
    }));
  const name = place ? `${choice.id} ${place}` : choice.id;
  return (
    <fieldset className="stack strategy-more" aria-label={`Options of ${name}`}>
      {place && (
        <div className="cluster">
          <strong className="spacer">{name}</strong>
          <button
            type="button"
            aria-label={`Remove ${name}`}
            onClick={({ detail }) => detail <= 1 && replaceWith()}
          >
            Remove
          </button>
        </div>
      )}
      <StrategyOptions
        defaults={listing.requestOptions}
        options={choice.options}
        catalogue={catalogue}
        onChange={(options) => replaceWith({ ...choice, options })}
      />
      <ErrorNotice error={check.error} />
      {missingKeys.length > 0 && (
        <p className="notice warn">
          Needs {missingKeys.join(" and ")}. Set that in the workspace's .env file.
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="notice warn">
          {warning}
        </p>
      ))}
    </fieldset>
  );
}

/** It fits one line, so that a row keeps its height when its key arrives. */
function needsOf({ missingKeys, problem }: StrategyListing): string | undefined {
  if (missingKeys.length > 1) return `Needs ${missingKeys.length} keys`;
  return missingKeys[0] ? `Needs ${missingKeys[0]}` : problem && "Needs setting up";
}

/** `choices` are this strategy's own. */
function Entry({ choices, ...props }: EntryProps): ReactNode {
  const {
    id,
    eval: evalId,
    description,
    family,
    missingKeys,
    problem,
    requestOptions,
  } = props.listing;
  const last = choices.at(-1);
  const add = (): void =>
    props.change((now) => ({ choices: [...now.choices, newChoice(evalId, id, last?.options)] }));
  const removeAll = (): void =>
    props.change((now) => ({
      choices: now.choices.filter((choice) => choice.id !== id || choice.evalId !== evalId),
    }));
  return (
    <li data-ticked={last ? true : undefined}>
      <label className="strategy">
        <input
          type="checkbox"
          aria-label={id}
          checked={last !== undefined}
          onChange={last ? removeAll : add}
        />
        <strong>{id}</strong>
        <span className="muted">{description}</span>
        <span
          className="strategy-needs truncate muted small"
          title={problem ?? missingKeys.join(", ")}
        >
          {(!last && needsOf(props.listing)) || FAMILY_LABELS[family]}
        </span>
      </label>
      {choices.map((choice, index) => (
        <ChoiceFields
          key={choice.key}
          {...props}
          choice={choice}
          place={choices.length > 1 ? index + 1 : undefined}
        />
      ))}
      {last && Object.keys(requestOptions).length > 0 && (
        <div className="strategy-more">
          <button type="button" onClick={add}>
            Add another {id}
          </button>{" "}
          <span className="muted small">to compare other options side by side</span>
        </div>
      )}
    </li>
  );
}

export function StrategyList({ listings, choices, ...props }: ListProps): ReactNode {
  // Settled once, so that no row moves under the pointer when a key arrives.
  const [first] = useState(
    () => new Set(listings.filter(({ ready }) => ready).map(({ id }) => id)),
  );
  const byFamily = [...groupBy(listings, ({ family }) => family).values()].flat();
  const ordered = byFamily.toSorted(
    (one, other) => Number(first.has(other.id)) - Number(first.has(one.id)),
  );
  return (
    <ul className="strategy-list">
      {ordered.map((listing) => (
        <Entry
          key={listing.id}
          {...props}
          listing={listing}
          choices={choices.filter(({ id }) => id === listing.id)}
        />
      ))}
    </ul>
  );
}
