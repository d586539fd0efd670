import type { ComponentProps, ReactNode } from "react";

/** A control's own props, with an `onChange` that is given the new value. */
type Control<Tag extends "input" | "select", Value> = Omit<
  ComponentProps<Tag>,
  "onChange" | "children"
> & { readonly onChange: (value: Value) => void };

/** A text that is its own value, or a value and its text. */
export type Option = string | readonly [value: string | number, text: string, isDisabled?: boolean];

type SelectProps = Control<"select", string> & { readonly options: readonly Option[] };
type Labelled = { readonly label: string };

export function Select({ options, onChange, ...props }: SelectProps): ReactNode {
  return (
    <select {...props} onChange={({ target }) => onChange(target.value)}>
      {options.map((option) => {
        const [value, text, isDisabled] = typeof option === "string" ? [option, option] : option;
        return (
          <option key={value} value={value} disabled={isDisabled}>
            {text}
          </option>
        );
      })}
    </select>
  );
}

export function Field({ label, children }: Labelled & { readonly children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function SelectField({ label, ...props }: Labelled & SelectProps): ReactNode {
  return (
    <Field label={label}>
      <Select {...props} />
    </Field>
  );
}

export function TextField({
  label,
  onChange,
  ...props
}: Labelled & Control<"input", string>): ReactNode {
  return (
    <Field label={label}>
      <input {...props} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}

type TickProps = Control<"input", boolean> & { readonly children: ReactNode };

export function Tick({ title, onChange, children, ...props }: TickProps): ReactNode {
  return (
    <label className="check" title={title}>
      <input {...props} type="checkbox" onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
