import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { plural } from "@/components/ui/format";
import { deleteRun, type Run } from "@/lib/contracts/runs";
import { useApiMutation } from "@/lib/queries/client";

export function DeleteRunButton({ run, onDeleted }: { run: Run; onDeleted?: () => void }): ReactNode {
  const [open, setOpen] = useState(false);
  const remove = useApiMutation(deleteRun, { onSuccess: onDeleted, invalidate: !onDeleted });
  const name = run.name ?? run.id;
  return (
    <>
      <Button variant="ghost" size="icon" aria-label={`Delete ${name}`} title="Delete" onClick={() => setOpen(true)}>
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onClose={() => setOpen(false)}
        title={`Delete “${name}”?`}
        confirmLabel="Delete run"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { runId: run.id } })}
      >
        This removes its {plural(run.records, "record")} from the dashboard. The trainer's own log is untouched, and can
        be imported again.
        {run.status !== "ended" && " If the trainer goes on reporting, the run comes back without its earlier records."}
      </ConfirmDialog>
    </>
  );
}
