"use client";

import type { ReactNode } from "react";
import { plural } from "@/components/ui/format";
import { DeleteAction } from "@/components/ui/item-actions";
import { deletePool, type Pool } from "@/lib/contracts/pools";
import { useApiMutation } from "@/lib/queries/client";

export function DeletePoolButton({ pool }: { pool: Pool }): ReactNode {
  const remove = useApiMutation(deletePool);
  return (
    <DeleteAction
      name={pool.name}
      noun="pool"
      removal={remove}
      onConfirm={() => remove.mutate({ params: { poolId: pool.id } })}
    >
      This deletes its {plural(pool.environments, "environment")}, everything imported for them and{" "}
      {plural(pool.selections, "saved selection")}. It cannot be undone. Your original files are untouched.
    </DeleteAction>
  );
}
