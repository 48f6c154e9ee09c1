import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { isRefusal } from "@/lib/queries/client";
import { ErrorNotice } from "./error-notice";

export function Loading({ className = "h-40" }: { className?: string }): ReactNode {
  return (
    <div role="status" className={clsx("flex items-center justify-center gap-2 text-faint", className)}>
      <LoaderCircle className="size-4 animate-spin" aria-hidden />
      Loading…
    </div>
  );
}

interface QueryBoundaryProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Data that has arrived stays up through a refresh, and below the error when the refresh fails. */
export function QueryBoundary<Data>({ query, children }: QueryBoundaryProps<Data>): ReactNode {
  if (query.data === undefined && !query.error) return <Loading />;
  return (
    <>
      <ErrorNotice error={query.error} onRetry={isRefusal(query.error) ? undefined : () => query.refetch()} />
      {query.data !== undefined && children(query.data)}
    </>
  );
}
