import { type ReactNode, useId } from "react";
import type { Catalogue } from "../../api/datasets.ts";
import { Field, SelectField, TextField } from "../../components/fields.tsx";
import { PromptPicker } from "./prompt-picker.tsx";
import type { Options } from "./run-form.ts";

/** These have pickers, apart from inline text, which a saved prompt replaces. */
const NOT_PLAIN = ["model", "prompt", "promptText"];

const OTHER = "";

function ModelPicker({
  model,
  providers,
  onChange,
}: {
  readonly model: string;
  readonly providers: Catalogue["providers"];
  readonly onChange: (model: string) => void;
}): ReactNode {
  const [providerId = "", ...rest] = model.split("/");
  const name = rest.join("/");
  const modelsOf = (wanted: string): readonly string[] =>
    providers.find(({ id }) => id === wanted)?.models ?? [];
  const isListed = modelsOf(providerId).includes(name);
  return (
    <>
      <SelectField
        label="Provider"
        options={providers.map(({ id, label }) => [id, label])}
        value={providerId}
        onChange={(id) => onChange(`${id}/${modelsOf(id)[0] ?? ""}`)}
      />
      <SelectField
        label="Model"
        options={[...modelsOf(providerId), [OTHER, "Another…"]]}
        value={isListed ? name : OTHER}
        onChange={(id) => onChange(`${providerId}/${id}`)}
      />
      {!isListed && (
        <Field label="Its id">
          {/* Taken when the user is done, since a listed id may be the start of this one. */}
          <input
            key={providerId}
            defaultValue={name}
            onBlur={({ target }) => onChange(`${providerId}/${target.value.trim()}`)}
          />
        </Field>
      )}
    </>
  );
}

function withOption(options: Options, name: string, value: string): Options {
  const { [name]: _, ...others } = options;
  return value === "" ? others : { ...options, [name]: value };
}

interface StrategyOptionsProps {
  readonly defaults: Readonly<Record<string, unknown>>;
  readonly options: Options;
  readonly catalogue: Catalogue;
  readonly onChange: (options: Options) => void;
}

export function StrategyOptions({
  defaults,
  options,
  catalogue,
  onChange,
}: StrategyOptionsProps): ReactNode {
  const enginesId = useId();
  const defaultOf = (name: string): string => [defaults[name] ?? []].flat().join("+");

  /** A default is left out, so that the run is named as it would be on the command line. */
  function set(name: string, value: string): void {
    onChange(withOption(options, name, value === defaultOf(name) ? "" : value));
  }

  const plain = Object.keys(defaults).filter((name) => !NOT_PLAIN.includes(name));
  return (
    <>
      {("model" in defaults || "prompt" in defaults) && (
        <div className="option-grid wide">
          {"model" in defaults && (
            <ModelPicker
              model={options.model ?? defaultOf("model")}
              providers={catalogue.providers}
              onChange={(model) => set("model", model)}
            />
          )}
          {"prompt" in defaults && (
            <PromptPicker
              prompt={options.prompt ?? defaultOf("prompt")}
              onChange={(prompt) => set("prompt", prompt)}
            />
          )}
        </div>
      )}
      {plain.length > 0 && (
        <div className="option-grid">
          {plain.map((name) => (
            <TextField
              key={name}
              label={name}
              value={options[name] ?? ""}
              placeholder={defaultOf(name) || "default"}
              list={name === "ocr" ? enginesId : undefined}
              onChange={(value) => onChange(withOption(options, name, value))}
            />
          ))}
          <datalist id={enginesId}>
            {catalogue.ocr.map((engine) => (
              <option key={engine} value={engine} />
            ))}
          </datalist>
        </div>
      )}
    </>
  );
}
