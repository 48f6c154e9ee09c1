import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlanPage } from "@/components/experiments/plan-page";

export const metadata: Metadata = { title: "Plan an experiment" };

export default async function Page({ params }: { params: Promise<{ poolId: string }> }): Promise<ReactNode> {
  return <PlanPage poolId={(await params).poolId} />;
}
