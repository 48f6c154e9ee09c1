"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { useReadOnly } from "@/components/ui/read-only";

export function ReadOnlyNotice(): ReactNode {
  if (!useReadOnly()) return null;
  return (
    <Notice>Your access is read-only. You can look, try settings and export, but not save or start anything.</Notice>
  );
}

/** For a view that calls a closed endpoint as soon as it opens. */
export function FullAccessOnly({ action, children }: { action: string; children: ReactNode }): ReactNode {
  if (!useReadOnly()) return children;
  return (
    <Card>
      <EmptyState icon={Lock} title={`${action} needs the full token`} />
    </Card>
  );
}
