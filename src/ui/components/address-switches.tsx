import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import {
  type Comparator,
  type ComparatorOptions,
  resolveComparator,
} from "../../core/comparator.ts";
import { useAddress, withQuery } from "../api/reports.ts";
import { comparatorIn, comparatorQuery } from "../report/comparator-query.ts";
import { ComparatorSwitches } from "../report/comparator-switches.tsx";

/** Comparator switches whose setting lies in the address. */
export function AddressSwitches({ options }: { readonly options: ComparatorOptions }): ReactNode {
  const { view, comparator } = useAddress();
  const navigate = useNavigate();
  // The address changes a moment after the click, and a tick box must not spring back until then.
  const [pending, setPending] = useState<Comparator>();
  async function change(next: Comparator): Promise<void> {
    setPending(next);
    await navigate(withQuery("", { ...view, ...comparatorQuery(options, next) }), {
      replace: true,
      flushSync: true,
    });
    setPending(undefined);
  }
  // A comparator that the eval lacks is refused by the server, which says why.
  const value = pending ?? comparatorIn(comparator, options) ?? resolveComparator(options);
  return <ComparatorSwitches options={options} value={value} onChange={change} />;
}
