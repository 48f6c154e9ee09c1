import type { ReactNode } from "react";
import { formatCount, plural } from "@/components/ui/format";
import { Stat, StatRow } from "@/components/ui/stat";
import type { PoolDetail } from "@/lib/contracts/pools";

export function PoolSummary({ pool }: { pool: PoolDetail }): ReactNode {
  const candidates = pool.environments - pool.heldOut;
  const gradients = pool.gradientSets.find((set) => set.isDefault);
  return (
    <StatRow>
      <Stat
        label="Environments"
        value={formatCount(pool.environments)}
        hint={`${plural(candidates, "candidate")}, ${formatCount(pool.heldOut)} held out`}
      />
      <Stat
        label="Trajectories"
        value={formatCount(pool.trajectories)}
        hint={pool.models.length > 0 && `from ${plural(pool.models.length, "model")}`}
      />
      <Stat
        label="Abilities"
        value={formatCount(pool.abilities)}
        hint={`${formatCount(pool.coreAbilities)} core in some candidate`}
      />
      <Stat label="With a profile" value={formatCount(pool.profiled)} hint={`of ${plural(candidates, "candidate")}`} />
      <Stat
        label="With gradients"
        value={formatCount(gradients?.measured)}
        hint={gradients ? `of ${plural(candidates, "candidate")}` : "None imported; they are optional"}
      />
    </StatRow>
  );
}
