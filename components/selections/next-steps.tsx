import { ClipboardCheck, FlaskConical, Route } from "lucide-react";
import type { ReactNode } from "react";
import { curriculumLinks } from "@/components/curricula/links";
import { experimentLinks } from "@/components/experiments/links";
import { LinkButton } from "@/components/ui/button";
import { links } from "@/lib/queries/links";

export function NextSteps({ poolId, selectionId }: { poolId: string; selectionId: string }): ReactNode {
  return (
    <nav aria-label="Next steps" className="flex flex-wrap items-center gap-2 pb-1.5">
      <LinkButton href={links.audit(poolId, selectionId)}>
        <ClipboardCheck aria-hidden /> Audit
      </LinkButton>
      <LinkButton href={curriculumLinks.designer(poolId, { selection: selectionId })}>
        <Route aria-hidden /> Design a curriculum
      </LinkButton>
      <LinkButton href={experimentLinks.plan(poolId, selectionId)}>
        <FlaskConical aria-hidden /> Plan an experiment
      </LinkButton>
    </nav>
  );
}
