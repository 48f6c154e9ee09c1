"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ErrorNotice } from "@/components/ui/error-notice";
import { createExamplePool } from "@/lib/contracts/pools";
import { useApiMutation } from "@/lib/queries/client";
import { links } from "@/lib/queries/links";

const CONTENTS = [
  ["Environments", "92 BabyAI levels of Minigrid"],
  ["Trajectories", "3,660 episodes by a scripted expert and a noisy copy of it"],
  ["Abilities", "24, labelled by rule"],
  ["Gradients", "Imitation gradients of a 47,263-parameter policy"],
  ["Held out", "14 levels"],
];

export function ExampleCard({ prominent }: { prominent: boolean }): ReactNode {
  const router = useRouter();
  const create = useApiMutation(createExamplePool, { onSuccess: (pool) => router.push(links.pool(pool.id)) });
  return (
    <Card title="Try the built-in example" description="A small, real pool. Nothing is downloaded.">
      <dl className="grid grid-cols-[6rem_1fr] gap-y-1.5">
        {CONTENTS.map(([name, text]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="text-pretty">{text}</dd>
          </div>
        ))}
      </dl>
      <ErrorNotice error={create.error} className="mt-3" />
      <Button
        variant={prominent ? "primary" : "secondary"}
        className="mt-4"
        busy={create.isPending || create.isSuccess}
        onClick={() => create.mutate({})}
      >
        Load the BabyAI example
      </Button>
    </Card>
  );
}
