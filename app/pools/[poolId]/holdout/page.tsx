import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HoldoutPage } from "@/components/holdout/holdout-page";

export const metadata: Metadata = { title: "Held-out split" };

export default async function Page({ params }: { params: Promise<{ poolId: string }> }): Promise<ReactNode> {
  return <HoldoutPage poolId={(await params).poolId} />;
}
