import type { ReactNode } from "react";

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  /** Above the title, as for a link to the parent page. */
  eyebrow?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, eyebrow, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
      <div className="min-w-0 flex-1 basis-80">
        {eyebrow && (
          <div className="mb-0.5 text-muted text-xs [&_a]:text-accent [&_a]:underline [&_a]:decoration-accent/40 [&_a]:underline-offset-2">
            {eyebrow}
          </div>
        )}
        <h1 className="wrap-anywhere flex flex-wrap items-center gap-2 font-semibold text-xl tracking-tight">
          {title}
        </h1>
        {description && <p className="mt-0.5 max-w-4xl text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}
