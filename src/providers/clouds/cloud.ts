import { InputError } from "../../core/input-error.ts";
import type { Environment } from "../../core/strategy.ts";
import type { HttpRequest } from "../http/send-request.ts";
import { headerValue, type Service } from "../http/service.ts";

export interface CloudSetup {
  readonly environment: Environment;
  readonly workspaceDirectory: string;
  /** From the config's `providers`. */
  readonly region?: string | undefined;
  readonly project?: string | undefined;
  /** The user's own, without a closing slash. */
  readonly baseUrl: string | undefined;
  readonly model: string;
}

export interface Authorization {
  readonly headers: Readonly<Record<string, string>>;
  /** One that was obtained for this request, and so is not among the access's `secrets`. */
  readonly secret?: string;
}

/** How a company's own cloud is reached. Credentials are only ever those that the user named. */
export interface CloudAccess {
  readonly baseUrl: string;
  /** Where the documents go, as in `in europe-west4`. */
  readonly place: string;
  /** Why they may not stay there. */
  readonly warnings: readonly string[];
  readonly missingKeys: readonly string[];
  readonly keySource: string;
  readonly secrets: readonly (string | undefined)[];
  /** `service` is for a token exchange. */
  authorize(request: HttpRequest, service: Service): Promise<Authorization>;
}

export interface Variable {
  readonly name: string;
  readonly value: string;
}

/** The first of these that is set. */
export function firstSet(environment: Environment, ...names: string[]): Variable | undefined {
  for (const name of names) {
    const value = headerValue(environment[name], name);
    if (value) return { name, value };
  }
  return undefined;
}

/** A region or project becomes part of an address, so it must not be able to name another host. */
export function checkedName(value: string | undefined, what: string): string | undefined {
  if (value === undefined || /^[a-z0-9][a-z0-9-]*$/i.test(value)) return value;
  throw new InputError(`"${value}" is not ${what}. Write it with letters, digits and hyphens.`);
}
