import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { scrollStop } from "@/components/ui/scroll-stop";

export function Notes({ notes, tone = "warn" }: { notes: readonly string[]; tone?: "info" | "warn" }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone={tone}>
      <ul ref={scrollStop} className="max-h-48 space-y-0.5 overflow-y-auto">
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Notice>
  );
}
