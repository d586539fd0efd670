import type { LoadedRuns } from "../results/load-report.ts";
import type { HtmlOptions } from "../results/render-html.ts";
import type { Session } from "./session.ts";

export const HTML_FILE = "report.html";

/** The runs must have been loaded with their data. Pages that had to be left out are warned of. */
export async function htmlReport(
  session: Session,
  loaded: LoadedRuns,
  options?: HtmlOptions,
): Promise<string> {
  const { renderHtmlReport } = await import("../results/render-html.ts");
  const { html, warnings } = await renderHtmlReport(loaded, options);
  session.warn(...warnings);
  return html;
}
