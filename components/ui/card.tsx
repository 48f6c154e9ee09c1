import clsx from "clsx";
import { type ReactNode, useId } from "react";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the content, as for a table. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx("min-w-0 rounded-lg border bg-surface", flush && "overflow-clip", className)}
    >
      {(title || actions) && (
        <header className={clsx("flex items-start justify-between gap-3 px-4 pt-3", flush && "border-b pb-3")}>
          <div className="min-w-0">
            <h2 id={titleId} className="font-semibold text-sm">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-muted text-xs">{description}</p>}
          </div>
          {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
        </header>
      )}
      <div className={clsx(!flush && "px-4 py-3")}>{children}</div>
    </section>
  );
}
