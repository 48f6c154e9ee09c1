import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { links } from "@/lib/queries/links";

const TEXTS = {
  environments: ["This pool is empty", "Import rollout logs, labelled trajectories or a table of abilities."],
  abilities: [
    "No abilities yet",
    "Label the pool's trajectories, or import labelled ones or a profile table. Held-out environments do not count.",
  ],
} as const;

export function NeedsData({ poolId, what }: { poolId: string; what: keyof typeof TEXTS }): ReactNode {
  const [title, text] = TEXTS[what];
  const action = (
    <>
      <LinkButton variant="primary" href={links.import(poolId)}>
        Import files
      </LinkButton>
      {what === "abilities" && <LinkButton href={links.labelling(poolId)}>Label trajectories</LinkButton>}
    </>
  );
  return (
    <Card>
      <EmptyState icon={Upload} title={title} actions={action}>
        {text}
      </EmptyState>
    </Card>
  );
}
