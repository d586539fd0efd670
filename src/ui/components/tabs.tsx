import type { ReactNode } from "react";
import { Anchor } from "../report/anchor.tsx";

interface TabsProps<Id extends string> {
  readonly label: string;
  /** Each tab's text, by its id. */
  readonly tabs: Readonly<Partial<Record<Id, string>>>;
  readonly current: string | undefined;
  readonly linkTo: (id: Id) => string;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  current,
  linkTo,
}: TabsProps<Id>): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {(Object.keys(tabs) as Id[]).map((id) => (
        <Anchor key={id} to={linkTo(id)} aria-current={id === current ? "page" : undefined}>
          {tabs[id]}
        </Anchor>
      ))}
    </nav>
  );
}
