import { type ReactNode, useId } from "react";
import type { Catalogue } from "../../api/datasets.ts";
import { PromptPicker } from "./prompt-picker.tsx";
import type { Options } from "./run-form.ts";

/** These have pickers, apart from inline text, which a saved prompt replaces. */
const NOT_PLAIN = ["model", "prompt", "promptText"];

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly suggestions?: readonly string[] | undefined;
  readonly onChange: (value: string) => void;
}

function Field({ label, value, placeholder, suggestions, onChange }: FieldProps): ReactNode {
  const listId = useId();
  return (
    <label className="field">
      <span>{label}</span>
      <input
        list={suggestions && listId}
        value={value}
        placeholder={placeholder}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={listId}>
        {suggestions?.map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
    </label>
  );
}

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
      <label className="field">
        <span>Provider</span>
        <select
          value={providerId}
          onChange={({ target }) => onChange(`${target.value}/${modelsOf(target.value)[0] ?? ""}`)}
        >
          {providers.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        <span>Model</span>
        <select
          value={isListed ? name : OTHER}
          onChange={({ target }) => onChange(`${providerId}/${target.value}`)}
        >
          {modelsOf(providerId).map((id) => (
            <option key={id}>{id}</option>
          ))}
          <option value={OTHER}>Another…</option>
        </select>
      </label>
      {!isListed && (
        <label className="field">
          <span>Its id</span>
          {/* Taken when the user is done, since a listed id may be the start of this one. */}
          <input
            key={providerId}
            defaultValue={name}
            onBlur={({ target }) => onChange(`${providerId}/${target.value.trim()}`)}
          />
        </label>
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
            <Field
              key={name}
              label={name}
              value={options[name] ?? ""}
              placeholder={defaultOf(name) || "default"}
              suggestions={name === "ocr" ? catalogue.ocr : undefined}
              onChange={(value) => onChange(withOption(options, name, value))}
            />
          ))}
        </div>
      )}
    </>
  );
}
