import type { ReactNode } from "react";
import { PoolShell } from "@/components/shell/pool-shell";

interface LayoutProps {
  params: Promise<{ poolId: string }>;
  children: ReactNode;
}

export default async function PoolLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  return <PoolShell poolId={(await params).poolId}>{children}</PoolShell>;
}
