import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { scrollStop } from "@/components/ui/scroll-stop";

export function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure aria-label={label} className="flex min-w-0 items-start gap-2 rounded-md border bg-raised p-2">
      <pre ref={scrollStop} className="max-h-80 min-w-0 flex-1 overflow-auto p-1 font-mono text-xs">
        {text}
      </pre>
      <CopyButton label="Copy" size="sm" text={() => text} />
    </figure>
  );
}
