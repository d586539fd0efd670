import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { COMMANDS, type CommandContext, isAvailable } from "../model/commands.ts";
import { shortcutOf } from "../model/shortcut.ts";

const TEXT_FIELD = 'input:not([type="checkbox"]), textarea, select';
const CONTROL = "button, a, summary";

/** The field that had the focus last, until the user leaves it by a key or the pointer. */
let lastField: Element | undefined;

function noteField({ target }: Event): void {
  const isField = target instanceof Element && target.matches(TEXT_FIELD);
  lastField = isField && target.closest(".item-panel") ? target : undefined;
}

for (const type of ["focusin", "input", "pointerdown", "popstate"]) {
  addEventListener(type, noteField, { capture: true });
}

/** A control that has the focus only because it was clicked, and which Enter is not meant for. */
let clicked: Element | null = null;

addEventListener(
  "pointerdown",
  ({ target }) => {
    clicked = target instanceof Element ? target.closest(CONTROL) : null;
  },
  { capture: true },
);
addEventListener("focusin", ({ target }) => {
  if (target !== clicked) clicked = null;
});

/**
 * Hotkeys work wherever the focus is, except in a dialog or in a field that is not the editor's.
 * When a field vanishes under the cursor, what follows is still text and never a command. It tells
 * whether such text has been dropped.
 */
export function useHotkeys(
  context: CommandContext,
  viewer: RefObject<HTMLElement | null>,
): boolean {
  const [droppedFor, setDroppedFor] = useState<Element>();
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || event.isComposing || event.defaultPrevented) return;
    const key = shortcutOf(event);
    const isTyping = target.matches(TEXT_FIELD);
    if (target.closest("dialog") || (isTyping && !target.closest(".item-panel"))) return;
    const isOnControl = target.matches(CONTROL);
    if (key === "Enter" && isOnControl && target !== clicked) return;

    const hasVanished = lastField?.isConnected === false;
    if ((isTyping || hasVanished) && (key === "Enter" || key === "Escape")) {
      if (isTyping && key === "Escape" && /^(edit|describe) /.test(context.state.openStep ?? ""))
        context.dispatch({ type: "undo" });
      viewer.current?.focus();
      setDroppedFor(undefined);
      return;
    }
    const command = COMMANDS.find(({ keys }) => keys.includes(key));
    if ((isTyping || hasVanished) && !command?.worksWhileTyping) {
      if (hasVanished) setDroppedFor(lastField);
      return;
    }
    if (!command) return;
    event.preventDefault();
    if (event.repeat && command.needsOwnPress) return;
    // Whoever gives a command has stopped typing, even if it removes the field.
    if (command.worksWhileTyping) lastField = undefined;
    // Or the next Enter would press that control, and the text meant for the row would be commands.
    if (isOnControl) viewer.current?.focus();
    if (isAvailable(command, context)) command.run(context, key);
  });

  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return droppedFor !== undefined && droppedFor === lastField;
}
