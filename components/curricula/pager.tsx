import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";

/** `pager` is nothing when all items fit on one page. */
export function usePage<Item>(items: readonly Item[], size: number): { shown: Item[]; pager: ReactNode } {
  const [asked, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(asked, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const pager = last > 0 && (
    <div className="flex items-center justify-end gap-2 px-4 py-2 text-muted text-xs">
      {formatCount(page * size + 1)}–{formatCount(page * size + shown.length)} of {formatCount(items.length)}
      <Button size="sm" disabled={page === 0} onClick={() => setPage(page - 1)}>
        Previous
      </Button>
      <Button size="sm" disabled={page === last} onClick={() => setPage(page + 1)}>
        Next
      </Button>
    </div>
  );
  return { shown, pager };
}
