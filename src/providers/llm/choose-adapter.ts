import { InputError } from "../../core/input-error.ts";
import { CLOUD_ADAPTERS } from "./cloud-adapters.ts";
import { SDK_ADAPTERS, type SdkAdapter } from "./sdk-adapters.ts";

const ADAPTERS = { ...SDK_ADAPTERS, ...CLOUD_ADAPTERS };

export interface ChosenAdapter {
  readonly provider: keyof typeof ADAPTERS;
  /** Without the provider. */
  readonly modelId: string;
  readonly adapter: SdkAdapter;
}

/** For a model written as `provider/id`. */
export function chooseAdapter(id: string): ChosenAdapter {
  const [name = "", ...rest] = id.split("/");
  const modelId = rest.join("/");
  // The id becomes part of a URL at Google.
  const isPlain = /^[\w@:+./ -]+$/.test(modelId) && !modelId.includes("..");
  if (!Object.hasOwn(ADAPTERS, name) || !isPlain) {
    const known = Object.keys(ADAPTERS).join(", ");
    throw new InputError(
      `"${id}" is not a model. Write provider/id, such as openai/gpt-6-luna, with one of ${known}.`,
    );
  }
  const provider = name as ChosenAdapter["provider"];
  const found = ADAPTERS[provider];
  return { provider, modelId, adapter: typeof found === "function" ? found(modelId) : found };
}
