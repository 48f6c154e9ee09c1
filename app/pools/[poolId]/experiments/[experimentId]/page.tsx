import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ExperimentPage } from "@/components/experiments/experiment-page";

export const metadata: Metadata = { title: "Experiment" };

export default async function Page({ params }: { params: Promise<{ experimentId: string }> }): Promise<ReactNode> {
  return <ExperimentPage experimentId={(await params).experimentId} />;
}
