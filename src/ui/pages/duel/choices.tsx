import { type ReactNode, useEffect, useEffectEvent } from "react";
import { shortcutOf } from "../../editor/model/shortcut.ts";

export interface Choice {
  readonly label: string;
  /** As `shortcutOf` names them. The first is shown. */
  readonly keys: readonly string[];
  readonly isDisabled?: boolean;
  choose(): void;
}

const KEY_SIGNS: Readonly<Record<string, string>> = { Left: "←", Right: "→" };

/**
 * Buttons with a key each. The next question is there at once, so neither a key that is held nor the
 * second half of a double click may reach it.
 */
export function Choices({ choices }: { readonly choices: readonly Choice[] }): ReactNode {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, repeat } = event;
    if (target instanceof Element && target.matches("input:not([type=checkbox]), select")) return;
    const choice = choices.find(({ keys }) => keys.includes(shortcutOf(event)));
    if (!choice) return;
    event.preventDefault();
    if (!repeat && !choice.isDisabled) choice.choose();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return choices.map(({ label, keys: [key = ""], isDisabled, choose }) => (
    <button
      key={label}
      type="button"
      disabled={isDisabled}
      aria-keyshortcuts={key}
      onClick={({ detail }) => detail <= 1 && choose()}
    >
      {label}
      <kbd aria-hidden>{KEY_SIGNS[key] ?? key}</kbd>
    </button>
  ));
}
