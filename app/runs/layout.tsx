import type { ReactNode } from "react";
import { PlainShell } from "@/components/shell/plain-shell";

export default function RunsLayout({ children }: { children: ReactNode }): ReactNode {
  return <PlainShell>{children}</PlainShell>;
}
