import Link from "next/link";
import type { ReactNode } from "react";
import { links } from "@/lib/queries/links";

interface Props {
  poolId: string;
  id: string;
  runId?: string;
  children: ReactNode;
}

export function TrajectoryLink({ poolId, id, runId, children }: Props): ReactNode {
  const query = new URLSearchParams({ id, ...(runId && { run: runId }) });
  return (
    <Link className="text-accent hover:underline" href={`${links.pool(poolId)}/trajectory?${query}`}>
      {children}
    </Link>
  );
}
