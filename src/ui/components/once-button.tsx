import { type ComponentProps, type ReactNode, useState, useSyncExternalStore } from "react";
import { ChangeSignal } from "../api/change-signal.ts";

/** The usual time of a double click. */
const PAUSE_MS = 500;

const signal = new ChangeSignal();
let pauseTimer: ReturnType<typeof setTimeout> | undefined;
/** The click that began the current double or triple click was on such a button. */
let isClickSpent = false;

function setPauseTimer(timer: typeof pauseTimer): void {
  clearTimeout(pauseTimer);
  pauseTimer = timer;
  signal.announce();
}

function pause(): void {
  setPauseTimer(setTimeout(() => setPauseTimer(undefined), PAUSE_MS));
}

function isPaused(): boolean {
  return pauseTimer !== undefined;
}

/**
 * For what spends, verifies, settles or deletes. All such actions pause as one starts and again as
 * it ends, which is when the next item appears in the place of the one that was meant.
 */
export async function actOnce(action: () => unknown): Promise<void> {
  if (isPaused()) return;
  pause();
  try {
    await action();
  } catch {
    // Whoever owns the action shows its failure.
  } finally {
    pause();
  }
}

// The second half of a double click must not reach a link or a tick box that has appeared there.
for (const type of ["mousedown", "click", "dblclick"] as const) {
  addEventListener(
    type,
    (event) => {
      if (event.detail <= 1) isClickSpent = false;
      if (!isClickSpent) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}

interface OnceButtonProps extends Omit<ComponentProps<"button">, "onClick" | "type"> {
  /** The button is busy until a promise that this returns has settled. */
  readonly onClick: () => unknown;
  /** Enter in a field of its form presses it too. */
  readonly submits?: boolean;
}

/** A button for `actOnce`. While it waits it keeps the focus, which a disabled one would drop. */
export function OnceButton({ onClick, submits, ...props }: OnceButtonProps): ReactNode {
  const isWaiting = useSyncExternalStore(signal.subscribe, isPaused);
  const [isBusy, setBusy] = useState(false);

  async function act(): Promise<void> {
    setBusy(true);
    try {
      await onClick();
    } finally {
      setBusy(false);
    }
  }

  return (
    <button
      {...props}
      type={submits ? "submit" : "button"}
      aria-disabled={isBusy || isWaiting || undefined}
      aria-busy={isBusy || undefined}
      onClick={(event) => {
        event.preventDefault();
        if (isBusy || event.detail > 1) return;
        if (submits && !event.currentTarget.form?.reportValidity()) return;
        isClickSpent = true;
        void actOnce(act);
      }}
    />
  );
}
