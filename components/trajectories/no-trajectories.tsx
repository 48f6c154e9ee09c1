import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { links } from "@/lib/queries/links";

export function NoTrajectories({ poolId }: { poolId: string }): ReactNode {
  const action = (
    <LinkButton variant="primary" href={links.import(poolId)}>
      Import files
    </LinkButton>
  );
  return (
    <Card>
      <EmptyState icon={Upload} title="This pool has no trajectories" actions={action}>
        Import rollout logs or labelled trajectories.
      </EmptyState>
    </Card>
  );
}
