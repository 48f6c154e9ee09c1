import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ExperimentsPage } from "@/components/experiments/experiments-page";

export const metadata: Metadata = { title: "Experiments" };

export default async function Page({ params }: { params: Promise<{ poolId: string }> }): Promise<ReactNode> {
  return <ExperimentsPage poolId={(await params).poolId} />;
}
