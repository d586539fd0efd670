import "./shell/jitless-schemas.ts";
import "./theme.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Link } from "react-router";
import { RouterProvider } from "react-router/dom";
import { followServerEvents } from "./api/live.ts";
import { queryClient } from "./api/query-client.ts";
import { LinkContext } from "./report/anchor.tsx";
import { router } from "./shell/router.tsx";

followServerEvents();

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <LinkContext value={Link}>
        <RouterProvider router={router} />
      </LinkContext>
    </QueryClientProvider>
  </StrictMode>,
);
