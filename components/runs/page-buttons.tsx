import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";

interface Props {
  offset: number;
  limit: number;
  total: number;
  onOffset: (offset: number) => void;
}

export function PageButtons({ offset, limit, total, onOffset }: Props): ReactNode {
  if (offset === 0 && total <= limit) return null;
  return (
    <div className="flex items-center justify-end gap-2 border-t px-4 py-2 text-muted text-xs">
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
