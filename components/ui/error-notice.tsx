import type { ReactNode } from "react";
import { Button } from "./button";
import { withoutFlags } from "./format";
import { Notice } from "./notice";
import { scrollStop } from "./scroll-stop";

interface PlacedMessage {
  file: string | null;
  line: number | null;
  message: string;
}

export function ProblemList({ problems }: { problems: readonly PlacedMessage[] }): ReactNode {
  return (
    <ul ref={scrollStop} className="max-h-48 space-y-0.5 overflow-y-auto">
      {problems.map(({ file, line, message }, index) => {
        const place = [file, line !== null && `line ${line}`].filter(Boolean).join(", ");
        return (
          <li key={index}>
            {place && <span className="font-medium text-ink">{place}: </span>}
            {withoutFlags(message)}
          </li>
        );
      })}
    </ul>
  );
}

interface ErrorNoticeProps {
  /** Null shows nothing. */
  error: (Error & { problems?: readonly PlacedMessage[] }) | null;
  onRetry?: () => void;
  className?: string;
}

export function ErrorNotice({ error, onRetry, className }: ErrorNoticeProps): ReactNode {
  if (!error) return null;
  const problems = (error.problems ?? []).filter(({ file, message }) => file !== null || message !== error.message);
  // An input error's message is its problems, joined.
  const isListed = problems.length > 0 && problems.every(({ message }) => error.message.includes(message));
  return (
    <Notice
      tone="bad"
      title={isListed ? undefined : withoutFlags(error.message)}
      className={className}
      actions={
        onRetry && (
          <Button size="sm" onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      {problems.length > 0 && <ProblemList problems={problems} />}
    </Notice>
  );
}
