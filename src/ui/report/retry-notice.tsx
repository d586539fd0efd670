import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

const FIRST_WAIT_MS = 2000;

interface RetryNoticeProps {
  /** How often it has failed. The wait doubles each time. */
  readonly failures: number;
  readonly onRetry: () => void;
  readonly children: ReactNode;
}

/** Says that something could not be loaded, and tries again by itself or when asked. */
export function RetryNotice({ failures, onRetry, children }: RetryNoticeProps): ReactNode {
  const retry = useEffectEvent(onRetry);
  useEffect(() => {
    const timer = setTimeout(() => retry(), FIRST_WAIT_MS * 2 ** Math.min(failures - 1, 5));
    return () => clearTimeout(timer);
  }, [failures]);
  return (
    <p className="notice bad cluster" role="alert">
      <span className="spacer">{children}</span>
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </p>
  );
}

interface RetriedPictures {
  /** A browser asks again only for a new address. */
  addressOf(url: string): string;
  onError(page: number): void;
  readonly notice: ReactNode;
}

/** One for all that shows a document's pages, so that a page and its close-up recover together. */
export function useRetriedPictures(): RetriedPictures {
  const [attempts, setAttempts] = useState(0);
  const [failed, setFailed] = useState<readonly number[]>([]);
  function retry(): void {
    setAttempts(attempts + 1);
    setFailed([]);
  }
  return {
    addressOf: (url) =>
      attempts === 0 || url.startsWith("data:")
        ? url
        : `${url}${url.includes("?") ? "&" : "?"}attempt=${attempts}`,
    onError: (page) => setFailed((pages) => (pages.includes(page) ? pages : [...pages, page])),
    notice: failed.length > 0 && (
      <RetryNotice failures={attempts + 1} onRetry={retry}>
        Page {failed.join(", ")} could not be loaded.
      </RetryNotice>
    ),
  };
}
