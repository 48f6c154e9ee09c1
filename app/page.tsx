import type { ReactNode } from "react";
import { HomePage } from "@/components/pools/home-page";
import { PlainShell } from "@/components/shell/plain-shell";

export default function Page(): ReactNode {
  return (
    <PlainShell>
      <HomePage />
    </PlainShell>
  );
}
