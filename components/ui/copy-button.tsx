import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

export function CopyButton({ label, text, size }: { label: string; text: () => string; size?: "sm" }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      // Browsers withhold the clipboard from plain HTTP on any host but localhost.
      prompt("Copy this:", text());
    }
  }
  return (
    <Button size={size} onClick={copy} onBlur={() => setCopied(false)}>
      {copied ? <Check aria-label="Copied" /> : <Copy aria-hidden />} {label}
    </Button>
  );
}
