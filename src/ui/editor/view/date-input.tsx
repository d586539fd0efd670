import { type ComponentProps, type ReactNode, useState } from "react";
import { readDate } from "../../../lab/read-date.ts";

interface DateInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  readonly value: string;
  readonly onChange: (date: string) => void;
}

function toDate(text: string): string {
  return readDate(text).date ?? text.trim();
}

/** Gives `YYYY-MM-DD` for whatever can be read in one way only, and shows that once it is left. */
export function DateInput({ value, onChange, onBlur, ...props }: DateInputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...props}
      autoComplete="off"
      value={typed !== undefined && toDate(typed) === value ? typed : value}
      aria-invalid={typed === undefined && value !== "" && readDate(value).date !== value}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(toDate(target.value));
      }}
      onBlur={(event) => {
        setTyped(undefined);
        onBlur?.(event);
      }}
    />
  );
}
