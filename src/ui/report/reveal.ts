const TAKING_OVER = ["wheel", "pointerdown", "keydown"];

/**
 * A ref for whichever element is selected, so that it scrolls into view as it becomes so. Pages and
 * notices arrive later and push it out again, so it is followed until the user takes over.
 */
export function reveal(element: Element | null): (() => void) | undefined {
  if (!element) return undefined;
  const show = (): void => void element.scrollIntoView({ block: "nearest", inline: "nearest" });
  show();
  const observer = new ResizeObserver(show);
  observer.observe(element);
  observer.observe(element.closest(".pane-body, .entries") ?? element);
  function stop(): void {
    observer.disconnect();
    for (const type of TAKING_OVER) removeEventListener(type, stop, true);
  }
  for (const type of TAKING_OVER) addEventListener(type, stop, { capture: true, passive: true });
  return stop;
}
