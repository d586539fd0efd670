import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Pager } from "./pager.tsx";

const PAGE_SIZE = 100;

/** A long list a part at a time, with the part's number in the address. */
export function usePaged<Entry>(entries: readonly Entry[]): [readonly Entry[], ReactNode] {
  const [search, setSearch] = useSearchParams();
  const last = Math.ceil(entries.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(last, Math.floor(Number(search.get("page"))) || 1));
  const goTo = (to: number): void => setSearch({ ...Object.fromEntries(search), page: String(to) });
  const pager = last > 1 && <Pager page={page} pages={last} onChange={goTo} />;
  return [entries.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), pager];
}
