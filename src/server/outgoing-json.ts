import { isRecord } from "../core/canonical-json.ts";
import { redactorOf } from "../core/redact.ts";
import { inBrowserWords, REMEDIES } from "../core/remedies.ts";
import { secretsIn } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";

/** Where a reply holds messages of ours. */
const MESSAGE_KEYS = new Set(["error", "message", "stopReason", "problem", "reason", "warnings"]);
/** Where it holds what a user or a model wrote, under whatever keys. */
const CONTENT_KEYS = new Set([
  ...["label", "expectedOutput", "truth", "verdicts"],
  ...["input", "output", "draft", "notes", "options"],
]);

const REMEDIES_AS_JSON = Object.values(REMEDIES).map((text) => JSON.stringify(text).slice(1, -1));

function reword(value: unknown, key = ""): unknown {
  if (CONTENT_KEYS.has(key)) return value;
  if (typeof value === "string") return MESSAGE_KEYS.has(key) ? inBrowserWords(value) : value;
  if (Array.isArray(value)) return value.map((item) => reword(item, key));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, reword(part, name)]),
  );
}

/**
 * What every reply and event passes through. No key reaches the browser, not even one that has
 * since left `.env`, and messages name the browser's controls rather than flags.
 */
export function outgoingJson(workspace: Workspace): (json: string) => string {
  const secrets = new Set<string>();
  let environment: Workspace["environment"] | undefined;
  let redact = redactorOf([]);

  function learnSecrets(): void {
    try {
      if (environment === workspace.environment) return;
      environment = workspace.environment;
    } catch {
      // A `.env` that cannot be read gives no keys, and the routes that need one say so.
      return;
    }
    for (const secret of secretsIn(environment)) secrets.add(secret);
    redact = redactorOf([...secrets]);
  }

  learnSecrets();
  return (json) => {
    learnSecrets();
    const hasRemedy = REMEDIES_AS_JSON.some((remedy) => json.includes(remedy));
    return redact(hasRemedy ? JSON.stringify(reword(JSON.parse(json))) : json);
  };
}
