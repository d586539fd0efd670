import { type ReactNode, useLayoutEffect, useRef } from "react";
import { count } from "../../../report/wording.ts";
import { reveal } from "../../report/reveal.ts";

interface EntriesProps {
  readonly label: string;
  /** Of the current entry, which is kept in view also when a new score moves it. */
  readonly place: number;
  readonly children: ReactNode;
}

export function Entries({ label, place, children }: EntriesProps): ReactNode {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(list.current?.children[place] ?? null), [place]);
  return (
    <nav ref={list} className="entries" aria-label={label}>
      {children}
    </nav>
  );
}

export function ListWarnings({ warnings }: { readonly warnings: readonly string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <details className="notice warn small">
      <summary>{count(warnings.length, "warning")}</summary>
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </details>
  );
}
