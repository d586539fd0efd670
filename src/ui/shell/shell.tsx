import "./shell.css";
import type { ReactNode } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { useLive } from "../api/live.ts";
import logo from "./logo.svg";
import { ThemeSwitch } from "./theme-switch.tsx";
import { UnsavedLabels } from "./unsaved-labels.tsx";
import { type Section, useSectionLinks } from "./use-section-links.ts";

const SECTIONS: readonly { readonly section: Section; readonly label: string }[] = [
  { section: "dashboard", label: "Dashboard" },
  { section: "run", label: "Run" },
  { section: "review", label: "Review" },
  { section: "annotate", label: "Annotate" },
];

function Sections(): ReactNode {
  const folder = useLocation().pathname.split("/")[1] || "dashboard";
  const current = SECTIONS.find(({ section }) => section === folder)?.section;
  const links = useSectionLinks(current ?? "dashboard");
  return (
    <nav aria-label="Sections">
      {SECTIONS.map(({ section, label }) => (
        <Link
          key={section}
          to={links[section]}
          aria-current={section === current ? "page" : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

export function Shell(): ReactNode {
  const isConnected = useLive((live) => live.isConnected);
  return (
    <div className="shell">
      <header className="shell-bar">
        <Link className="brand" to="/">
          <img src={logo} alt="" width={20} height={20} />
          recbench
        </Link>
        <Sections />
        <UnsavedLabels />
        {!isConnected && (
          <span className="badge bad" role="status">
            Server not reachable
          </span>
        )}
        <ThemeSwitch />
      </header>
      <main>
        <Outlet />
      </main>
    </div>
  );
}
