import "../report/views.css";
import "./shell.css";
import type { ReactNode } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { useLive } from "../api/live.ts";
import { Tabs } from "../components/tabs.tsx";
import logo from "./logo.svg";
import { ThemeSwitch } from "./theme-switch.tsx";
import { UnsavedLabels } from "./unsaved-labels.tsx";
import { type Section, useSectionLinks } from "./use-section-links.ts";

const SECTIONS = {
  dashboard: "Dashboard",
  run: "Run",
  review: "Review",
  duels: "Duels",
  annotate: "Annotate",
};

function Sections(): ReactNode {
  const folder = useLocation().pathname.split("/")[1] || "dashboard";
  const current = Object.keys(SECTIONS).find((section): section is Section => section === folder);
  const links = useSectionLinks(current ?? "dashboard");
  return <Tabs label="Sections" tabs={SECTIONS} current={current} linkTo={(id) => links[id]} />;
}

export function Shell(): ReactNode {
  const isConnected = useLive((live) => live.isConnected);
  return (
    <div className="shell">
      <header className="strip shell-bar">
        <Link className="strip brand" to="/">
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
