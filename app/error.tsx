"use client";

import type { ReactNode } from "react";
import { PlainShell } from "@/components/shell/plain-shell";
import { ErrorNotice } from "@/components/ui/error-notice";
import { PageHeader } from "@/components/ui/page-header";

export default function ErrorPage({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return (
    <PlainShell>
      <PageHeader title="This page could not be shown" description="Your pools and saved selections are unaffected." />
      <ErrorNotice error={error} onRetry={reset} />
    </PlainShell>
  );
}
