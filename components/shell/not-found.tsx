import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { links } from "@/lib/queries/links";
import { PlainShell } from "./plain-shell";

export function NotFound({ title }: { title: string }): ReactNode {
  return (
    <PlainShell>
      <EmptyState icon={SearchX} title={title} actions={<LinkButton href={links.home()}>See all pools</LinkButton>}>
        It may have been deleted, or the link may be incomplete.
      </EmptyState>
    </PlainShell>
  );
}
