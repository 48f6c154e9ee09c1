"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { EnvironmentLink } from "@/components/environments/environment-link";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatCount, formatPercent } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { PageHeader } from "@/components/ui/page-header";
import { type Column, PagedTable } from "@/components/ui/paged-table";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Stat, StatRow } from "@/components/ui/stat";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { AbilityDetail } from "@/lib/contracts/abilities";
import { type AbilityEnvironment, useAbility } from "@/lib/queries/abilities";
import { links } from "@/lib/queries/links";
import { AbilityLink } from "./ability-link";

function teacherColumns(poolId: string): Column<AbilityEnvironment>[] {
  return [
    { id: "id", header: "Environment", cell: ({ id }) => <EnvironmentLink poolId={poolId} id={id} /> },
    {
      id: "kind",
      header: "Kind",
      width: 60,
      cell: ({ kind }) => (kind === "core" ? <Badge tone="accent">Core</Badge> : <Badge>Soft</Badge>),
    },
    {
      id: "frequency",
      header: "Frequency",
      numeric: true,
      width: 130,
      cell: ({ frequency }) => <Meter share={frequency}>{formatPercent(frequency)}</Meter>,
    },
    {
      id: "success",
      header: "Success rate",
      hint: "Over all of the environment's episodes",
      numeric: true,
      width: 110,
      cell: (row) => formatPercent(row.successRate),
    },
  ];
}

export function AbilityPage({ poolId, name }: { poolId: string; name: string }): ReactNode {
  const query = useAbility(poolId, name);
  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={links.abilities(poolId)} className="link">
            Abilities
          </Link>
        }
        title={query.data?.first.name ?? name}
        description={query.data?.first.description}
      />
      <QueryBoundary query={query}>
        {({ first: ability, rows, total }) => (
          <>
            <StatRow>
              <Stat
                label="Core in"
                value={formatCount(ability.coreIn)}
                hint="Picking any of these environments covers it"
              />
              <Stat label="Soft in" value={formatCount(ability.softIn)} hint="Too rare there to count as covered" />
              <Stat
                label="Mean frequency"
                value={formatPercent(total > 0 ? ability.meanFrequency : null)}
                hint="Over the environments that have it"
              />
            </StatRow>
            <div className="grid items-start gap-4 xl:grid-cols-[3fr_2fr]">
              <Card title="Where it is taught" description="Held-out environments are left out." flush>
                <PagedTable
                  label="Environments that teach it"
                  className="max-h-[max(20rem,100dvh-17.5rem)]"
                  columns={teacherColumns(poolId)}
                  rows={rows}
                  total={total}
                  onNeedMore={query.fetchMore}
                  rowKey={(row) => row.id}
                />
              </Card>
              <div className="min-w-0 space-y-4">
                <Transitions poolId={poolId} title="What leads to it" transitions={ability.before} />
                <Transitions poolId={poolId} title="What follows it" transitions={ability.after} />
              </div>
            </div>
          </>
        )}
      </QueryBoundary>
    </>
  );
}

interface TransitionsProps {
  poolId: string;
  title: string;
  transitions: AbilityDetail["before"];
}

function Transitions({ poolId, title, transitions }: TransitionsProps): ReactNode {
  return (
    <Card title={title} flush>
      {transitions.length === 0 ? (
        <p className="px-4 py-3 text-muted">No such transition is known.</p>
      ) : (
        <Table className="max-h-64">
          <thead>
            <tr>
              <Th>Ability</Th>
              <Th numeric>Environments</Th>
              <Th numeric>Mean frequency</Th>
            </tr>
          </thead>
          <tbody>
            {transitions.map(({ ability, environments, meanFrequency }) => (
              <Tr key={ability}>
                <Td className="w-full max-w-0 truncate">
                  <AbilityLink poolId={poolId} name={ability} />
                </Td>
                <Td numeric>{formatCount(environments)}</Td>
                <Td numeric>{formatPercent(meanFrequency)}</Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
    </Card>
  );
}
