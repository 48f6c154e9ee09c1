"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { plural } from "@/components/ui/format";
import { deletePool, type Pool } from "@/lib/contracts/pools";
import { useApiMutation } from "@/lib/queries/client";

export function DeletePoolButton({ pool }: { pool: Pool }): ReactNode {
  const [open, setOpen] = useState(false);
  const remove = useApiMutation(deletePool);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Delete ${pool.name}`}
        title="Delete"
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onClose={() => setOpen(false)}
        title={`Delete “${pool.name}”?`}
        confirmLabel="Delete pool"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { poolId: pool.id } })}
      >
        This deletes its {plural(pool.environments, "environment")}, everything imported for them and{" "}
        {plural(pool.selections, "saved selection")}. It cannot be undone. Your original files are untouched.
      </ConfirmDialog>
    </>
  );
}
