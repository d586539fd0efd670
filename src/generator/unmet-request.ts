import type { GeneratedCase, GenerateRequest } from "../core/eval.ts";
import { noEffect } from "../core/no-effect.ts";

/** The options whose values a generated case states, in its metadata or its tags. */
const LISTS = ["language", "kind", "layout", "severity"] as const;

/** Passes the cases on, and then warns of whatever was asked for and is in none of them. */
export async function* warningOfUnmet(
  cases: AsyncIterable<GeneratedCase>,
  { languages, options }: GenerateRequest,
  warn: (warning: string) => void,
): AsyncIterable<GeneratedCase> {
  const made = new Set<string>();
  let isOurs = false;
  for await (const generated of cases) {
    const { language, kind, tags, labelledBy } = generated.metadata;
    for (const fact of [`language:${language}`, `kind:${kind}`, ...(tags ?? [])]) made.add(fact);
    isOurs = labelledBy === "generator";
    yield generated;
  }
  // A user's own eval may mean anything by these options.
  if (!isOurs) return;

  const asked: GenerateRequest["options"] = { ...options, language: languages };
  const isCaptured = made.has("kind:scan") || made.has("kind:photo");
  const unmet = LISTS.filter((name) => name !== "severity" || isCaptured).flatMap((name) => {
    const values = String(asked[name] ?? "").match(/[^,\s]+/g) ?? [];
    return values
      .filter((value) => !made.has(`${name}:${value}`))
      .map((value) => `the ${name} ${value}`);
  });
  const { severity, maxResults, pages, paramsPerPage } = options;
  const warnings = [
    ...(unmet.length > 0 ? [`No case has ${unmet.join(" or ")}. Raise the count.`] : []),
    ...noEffect({ "--severity": !isCaptured && severity }, "no case is a scan or a photo"),
    ...noEffect(
      { "--max-results": paramsPerPage !== undefined && maxResults },
      "--params-per-page sets the number of results",
    ),
  ];
  if (maxResults && pages && !paramsPerPage) {
    warnings.push("With --pages, --max-results limits each page, and not the whole report.");
  }
  for (const warning of warnings) warn(warning);
}
