"use client";

import { useQuery } from "@tanstack/react-query";
import { Cable, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Snippet } from "@/components/curriculum-exports/snippet";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { listBridges } from "@/lib/contracts/bridges";
import { endpointQuery } from "@/lib/queries/client";
import { links } from "@/lib/queries/links";
import { BridgeCard } from "./bridge-card";
import { BridgeForm } from "./bridge-form";

const START = `pip install "./python[minigrid,textarena,reasoning-gym]"
envcurator-bridge --gymnasium MiniGrid-DoorKey-5x5-v0 --textarena GuessTheNumber-v0 --reasoning-gym basic_arithmetic`;

export function BridgesPage({ poolId }: { poolId: string }): ReactNode {
  const query = useQuery(endpointQuery(listBridges, {}));
  const [adding, setAdding] = useState(false);
  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={links.live(poolId)} className="hover:underline">
            Live environments
          </Link>
        }
        title="Bridges"
        description="A bridge runs your Python environments for the dashboard. Stacks refer to one by its name, so they reach only the addresses on this page. All pools share them."
        actions={
          <Button variant="primary" onClick={() => setAdding(true)}>
            <Plus /> Set up a bridge
          </Button>
        }
      />
      <QueryBoundary query={query}>
        {({ bridges }) =>
          bridges.length > 0 ? (
            bridges.map((bridge) => <BridgeCard key={bridge.name} bridge={bridge} />)
          ) : (
            <Card>
              <EmptyState icon={Cable} title="No bridges yet">
                Start one as shown below, then set it up with the address and token that it prints.
              </EmptyState>
            </Card>
          )
        }
      </QueryBoundary>
      <Card
        title="Start a bridge"
        description="Run this in EnvCurator's folder, on the dashboard's machine or behind an SSH tunnel. It serves only the ids that you list."
      >
        <Snippet label="Commands that start a bridge" text={START} />
      </Card>
      <Dialog open={adding} onClose={() => setAdding(false)} title="Set up a bridge">
        <BridgeForm onDone={() => setAdding(false)} />
      </Dialog>
    </>
  );
}
