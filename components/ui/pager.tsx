import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { formatCount } from "./format";

interface PagerProps {
  offset: number;
  limit: number;
  total: number;
  onOffset: (offset: number) => void;
  className?: string;
}

/** Shows nothing when all fits on one page. */
export function Pager({ offset, limit, total, onOffset, className }: PagerProps): ReactNode {
  if (offset === 0 && total <= limit) return null;
  return (
    <div className={clsx("flex items-center justify-end gap-2 text-muted text-xs", className)}>
      {offset < total && `${formatCount(offset + 1)}–${formatCount(Math.min(total, offset + limit))} of `}
      {formatCount(total)}
      <Button size="sm" disabled={offset === 0} onClick={() => onOffset(Math.max(0, offset - limit))}>
        Previous
      </Button>
      <Button size="sm" disabled={offset + limit >= total} onClick={() => onOffset(offset + limit)}>
        Next
      </Button>
    </div>
  );
}

/** Pages through a list that is already in the browser. */
export function usePage<Item>(items: readonly Item[], limit: number): { shown: Item[]; pager: ReactNode } {
  const [asked, setOffset] = useState(0);
  const offset = Math.min(asked, limit * Math.max(0, Math.ceil(items.length / limit) - 1));
  return {
    shown: items.slice(offset, offset + limit),
    pager: items.length > limit && (
      <Pager className="px-4 py-2" offset={offset} limit={limit} total={items.length} onOffset={setOffset} />
    ),
  };
}
