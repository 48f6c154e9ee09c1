import { FlaskConical, Route } from "lucide-react";
import type { ReactNode } from "react";
import { curriculumLinks } from "@/components/curricula/links";
import { ReportButtons } from "@/components/reports/report-buttons";
import { LinkButton } from "@/components/ui/button";
import { links } from "@/lib/queries/links";

export function NextSteps({ poolId, selectionId }: { poolId: string; selectionId: string }): ReactNode {
  const source = { selection: selectionId };
  return (
    <nav aria-label="Next steps" className="flex flex-wrap items-center gap-2 pb-1.5">
      <LinkButton href={curriculumLinks.designer(poolId, source)}>
        <Route aria-hidden /> Design a curriculum
      </LinkButton>
      <LinkButton href={`${links.experiments(poolId)}/new?${new URLSearchParams(source)}`}>
        <FlaskConical aria-hidden /> Plan an experiment
      </LinkButton>
      <ReportButtons selectionId={selectionId} />
    </nav>
  );
}
