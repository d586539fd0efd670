import { redactorOf } from "../core/redact.ts";
import type { Environment } from "../core/strategy.ts";

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|AUTH|AUTHORIZATION)S?(_?\d+)?$|API_KEY|SECRET_KEY|BEARER_TOKEN/i;
/** A variable is only guessed to be a secret by its name, so a short value is left alone. */
const SHORTEST_GUESS = 8;

export type Redactor = <Value>(value: Value) => Value;

export function secretsIn(environment: Environment): string[] {
  return Object.entries(environment)
    .filter(([name]) => SECRET_NAME.test(name))
    .flatMap(([, value = ""]) => [value, value.replace(/^(Bearer|Basic) /, "")])
    .filter((value) => value.length >= SHORTEST_GUESS);
}

/** The last line of defence, for whatever is stored or printed. Data without a secret is not copied. */
export function createRedactor(environment: Environment): Redactor {
  const secrets = secretsIn(environment);
  const redact = redactorOf(secrets);

  function holdsSecret(value: unknown): boolean {
    if (typeof value === "string") return value.length >= SHORTEST_GUESS && redact(value) !== value;
    return typeof value === "object" && value !== null && Object.values(value).some(holdsSecret);
  }

  function hide(_key: string, value: unknown): unknown {
    return typeof value === "string" ? redact(value) : value;
  }

  return (value) =>
    secrets.length > 0 && holdsSecret(value) ? JSON.parse(JSON.stringify(value, hide)) : value;
}
