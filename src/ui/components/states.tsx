import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { messageOf } from "../../core/input-error.ts";

export function Loading({ label = "Loading" }: { readonly label?: string }): ReactNode {
  return (
    <div className="state" role="status">
      <span className="spinner" />
      <p>{label}…</p>
    </div>
  );
}

export function Empty({
  title,
  children,
}: {
  readonly title: string;
  readonly children?: ReactNode;
}): ReactNode {
  return (
    <div className="state">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface FailureProps {
  readonly error: unknown;
  readonly onRetry: () => void;
}

/** Takes the place of a view that could not be loaded. */
export function ErrorState({ error, onRetry }: FailureProps): ReactNode {
  return (
    <div className="state" role="alert">
      <h2>This could not be shown</h2>
      <p>{messageOf(error)}</p>
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </div>
  );
}

/** Stands beside the control whose action failed. It shows nothing without an error. */
export function ErrorNotice({ error }: Pick<FailureProps, "error">): ReactNode {
  return error ? (
    <p className="notice bad" role="alert">
      {messageOf(error)}
    </p>
  ) : null;
}

interface LoadedProps<Data> {
  readonly query: UseQueryResult<Data>;
  readonly children: (data: Data) => ReactNode;
}

/** Data that is already here stays on screen when fetching it again fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.isError ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}
