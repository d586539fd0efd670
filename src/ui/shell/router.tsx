import type { ReactNode } from "react";
import { createBrowserRouter, Link, type RouteObject, useRouteError } from "react-router";
import { Empty, ErrorState } from "../components/states.tsx";
import { CasePage } from "../pages/annotate/case-page.tsx";
import { DatasetPage } from "../pages/annotate/dataset-page.tsx";
import { DatasetsPage } from "../pages/annotate/datasets-page.tsx";
import { DashboardPage } from "../pages/dashboard/dashboard-page.tsx";
import { DuelPage } from "../pages/duel/duel-page.tsx";
import { DuelsPage } from "../pages/duel/duels-page.tsx";
import { RulingPage } from "../pages/duel/ruling-page.tsx";
import { ReviewPage } from "../pages/review/review-page.tsx";
import { NewRunPage } from "../pages/run/new-run-page.tsx";
import { RunsPage } from "../pages/run/runs-page.tsx";
import { Shell } from "./shell.tsx";

/** They are one script, since from a server this near, a second round of requests costs more than size. */
const PAGES: RouteObject[] = [
  { index: true, Component: DashboardPage },
  { path: "review/:runId?", Component: ReviewPage },
  { path: "run", Component: NewRunPage },
  { path: "run/:runs/:case?", Component: RunsPage },
  { path: "duels", Component: DuelsPage },
  { path: "duels/:duel", Component: DuelPage },
  { path: "duels/:duel/rule", Component: RulingPage },
  { path: "annotate", Component: DatasetsPage },
  { path: "annotate/:dataset", Component: DatasetPage },
  { path: "annotate/:dataset/:case", Component: CasePage },
];

function NotFound(): ReactNode {
  return (
    <Empty title="There is no such page">
      <Link to="/">Go to the dashboard</Link>
    </Empty>
  );
}

function Crashed(): ReactNode {
  return <ErrorState error={useRouteError()} onRetry={() => location.reload()} />;
}

export const router = createBrowserRouter([
  {
    Component: Shell,
    children: [
      {
        ErrorBoundary: Crashed,
        children: [...PAGES, { path: "*", Component: NotFound }],
      },
    ],
  },
]);
