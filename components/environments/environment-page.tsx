"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { HoldoutActions } from "@/components/holdout/holdout-actions";
import { Card } from "@/components/ui/card";
import { formatCount, formatInterval, formatNumber, formatPercent } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Stat, StatRow } from "@/components/ui/stat";
import { type EnvironmentDetail, getEnvironment } from "@/lib/contracts/environments";
import { endpointQuery } from "@/lib/queries/client";
import { links } from "@/lib/queries/links";
import { EnvironmentProfile } from "./environment-profile";
import { HeldOutBadge } from "./held-out-badge";
import { Neighbours } from "./neighbours";
import { OutcomesByModel } from "./outcomes-by-model";
import { OutcomeFlag, whyNoRate } from "./success-rate";

export function EnvironmentPage({ poolId, id }: { poolId: string; id: string }): ReactNode {
  const query = useQuery(endpointQuery(getEnvironment, { params: { poolId }, query: { id } }));
  const { data } = query;
  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={links.pool(poolId)} className="link">
            Environments
          </Link>
        }
        title={
          <>
            {data?.id ?? id} {data?.heldOut && <HeldOutBadge />}
          </>
        }
        description={data?.heldOut && "Nothing on this page can reach a selection."}
        actions={data && <HoldoutActions poolId={poolId} ids={[data.id]} />}
      />
      <QueryBoundary query={query}>
        {(environment) => (
          <>
            <Figures environment={environment} />
            <Catalog attributes={environment.attributes} />
            <EnvironmentProfile poolId={poolId} environment={environment} />
            {(environment.profile || environment.hasGradient) && (
              <Neighbours poolId={poolId} environment={environment} />
            )}
            {environment.byModel.length > 0 && <OutcomesByModel byModel={environment.byModel} />}
          </>
        )}
      </QueryBoundary>
    </>
  );
}

function Figures({ environment }: { environment: EnvironmentDetail }): ReactNode {
  const { outcomes, coreAbilities, softAbilities, labelledTrajectories } = environment;
  return (
    <StatRow>
      <Stat
        label="Core abilities"
        value={formatCount(coreAbilities)}
        hint={softAbilities === null ? "No profile" : `and ${formatCount(softAbilities)} soft`}
      />
      <Stat
        label="Trajectories"
        value={formatCount(outcomes.trajectories)}
        hint={`${formatCount(labelledTrajectories)} labelled`}
      />
      <Stat
        label="Success rate"
        value={
          <span className="flex items-center gap-2">
            {formatPercent(outcomes.successRate)} <OutcomeFlag outcomes={outcomes} />
          </span>
        }
        hint={outcomes.interval ? `95% interval ${formatInterval(outcomes.interval)}` : whyNoRate(outcomes)}
      />
      <Stat label="Mean reward" value={formatNumber(outcomes.meanReward)} hint="Errors and unscored left out" />
      <Stat label="Gradient" value={environment.hasGradient ? "Measured" : "Unmeasured"} />
    </StatRow>
  );
}

function Catalog({ attributes }: Pick<EnvironmentDetail, "attributes">): ReactNode {
  const entries = Object.entries(attributes);
  if (entries.length === 0) return null;
  return (
    <Card title="Catalog">
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {entries.map(([field, value]) => (
          <div key={field} className="wrap-anywhere max-w-3xl">
            <dt className="text-muted text-xs">{field}</dt>
            <dd className="max-h-32 overflow-y-auto">{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
