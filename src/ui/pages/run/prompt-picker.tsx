import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { isPromptNameTaken, nameForEdit } from "../../../core/prompt-name.ts";
import { api, send } from "../../api/client.ts";
import { refresh, useApi } from "../../api/query-client.ts";
import { Dialog } from "../../components/dialog.tsx";
import { type Option, SelectField } from "../../components/fields.tsx";
import { useLangfusePrompts } from "../../components/langfuse.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice, Loaded } from "../../components/states.tsx";

interface PromptPickerProps {
  readonly prompt: string;
  readonly onChange: (prompt: string) => void;
}

interface PromptFormProps extends PromptPickerProps {
  readonly file: { readonly content: string };
  readonly names: readonly string[];
}

/** By prompt, so that Escape or a look at another prompt does not cost an edit. */
const unsavedTexts = new Map<string, string>();

function PromptForm({ prompt, file, names, onChange }: PromptFormProps): ReactNode {
  const [content, setContent] = useState(unsavedTexts.get(prompt) ?? file.content);
  const [name, setName] = useState(nameForEdit(prompt, names));
  // Only a name that the user typed, knowing it to be taken, replaces a prompt.
  const [replace, setReplace] = useState(false);
  const save = useMutation({
    mutationFn: () =>
      send(api.prompts[":name"].$put, { param: { name }, json: { content, replace } }),
    onError: () => refresh("prompts"),
    async onSuccess() {
      unsavedTexts.delete(prompt);
      await refresh("prompts");
      onChange(name);
    },
  });
  return (
    <form className="stack">
      <textarea
        aria-label="Prompt text"
        rows={22}
        spellCheck={false}
        value={content}
        onChange={({ target }) => {
          unsavedTexts.set(prompt, target.value);
          setContent(target.value);
        }}
      />
      <ErrorNotice error={save.error} />
      <div className="cluster">
        <label className="check">
          Save as{" "}
          <input
            required
            value={name}
            onChange={({ target }) => {
              setName(target.value);
              setReplace(isPromptNameTaken(target.value, names));
            }}
          />
        </label>
        <span className="spacer muted">
          {replace ? "This replaces the prompt of that name." : `It becomes prompts/${name}.md.`}
        </span>
        <button
          type="button"
          disabled={content === file.content}
          onClick={() => {
            unsavedTexts.delete(prompt);
            setContent(file.content);
          }}
        >
          Discard changes
        </button>
        <OnceButton submits className="primary" onClick={save.mutateAsync}>
          {replace ? "Replace and use" : "Save and use"}
        </OnceButton>
      </div>
    </form>
  );
}

export function PromptPicker({ prompt, onChange }: PromptPickerProps): ReactNode {
  const versions = useApi(api["prompt-versions"], {}, ["prompts"]).data ?? {};
  const names = Object.keys(versions);
  const langfuse = useLangfusePrompts();
  const [isEditing, setEditing] = useState(false);
  const file = useApi(api.prompts[":name"], { param: { name: prompt } }, ["prompts"], {
    enabled: isEditing,
  });
  const options = [...new Set([...names, ...langfuse.references, prompt])].map(
    (name): Option => (versions[name] ? [name, `${name} @${versions[name].slice(0, 6)}`] : name),
  );

  function choose(name: string): void {
    setEditing(false);
    onChange(name);
  }

  return (
    <div className="prompt-picker">
      <SelectField label="Prompt" options={options} value={prompt} onChange={onChange} />
      <button
        type="button"
        aria-label="Edit the prompt"
        disabled={!names.includes(prompt)}
        onClick={() => setEditing(true)}
      >
        Edit
      </button>
      {langfuse.control}
      {isEditing && (
        <Dialog title={`Prompt: ${prompt}`} onClose={() => setEditing(false)}>
          <Loaded query={file}>
            {(loaded) => (
              <PromptForm
                key={loaded.content}
                prompt={prompt}
                file={loaded}
                names={names}
                onChange={choose}
              />
            )}
          </Loaded>
        </Dialog>
      )}
    </div>
  );
}
