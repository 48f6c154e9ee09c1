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
    "Import labelled trajectories or a profile table, for environments that are not held out.",
  ],
} as const;

export function NeedsData({ poolId, what }: { poolId: string; what: keyof typeof TEXTS }): ReactNode {
  const [title, text] = TEXTS[what];
  const action = (
    <LinkButton variant="primary" href={links.import(poolId)}>
      Import files
    </LinkButton>
  );
  return (
    <Card>
      <EmptyState icon={Upload} title={title} actions={action}>
        {text}
      </EmptyState>
    </Card>
  );
}
