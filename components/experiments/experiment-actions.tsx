import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog } from "@/components/ui/dialog";
import { NameForm } from "@/components/workbench/name-form";
import { deleteExperiment, type ExperimentSummary, updateExperiment } from "@/lib/contracts/experiments";
import { ApiError, useApiMutation } from "@/lib/queries/client";

interface Props {
  experiment: Pick<ExperimentSummary, "id" | "name" | "version">;
  onDone?: () => void;
}

function RenameForm({ experiment, onDone }: Required<Props>): ReactNode {
  const [opened] = useState(experiment);
  const rename = useApiMutation(updateExperiment, { onSuccess: onDone });
  // Only a second try, after the conflict was shown, may replace another editor's name.
  const { version } = rename.error instanceof ApiError && rename.error.status === 409 ? experiment : opened;
  return (
    <NameForm
      initial={experiment.name}
      busy={rename.isPending}
      error={rename.error}
      onCancel={onDone}
      onSubmit={(name) => rename.mutate({ params: { experimentId: experiment.id }, body: { version, name } })}
    />
  );
}

export function RenameButton({ experiment }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Rename ${experiment.name}`}
        title="Rename"
        onClick={() => setOpen(true)}
      >
        <Pencil />
      </Button>
      <Dialog open={open} onClose={close} title="Rename experiment">
        <RenameForm experiment={experiment} onDone={close} />
      </Dialog>
    </>
  );
}

export function DeleteButton({ experiment, onDone }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const remove = useApiMutation(deleteExperiment, { onSuccess: onDone });
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Delete ${experiment.name}`}
        title="Delete"
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onClose={() => setOpen(false)}
        title={`Delete “${experiment.name}”?`}
        confirmLabel="Delete experiment"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { experimentId: experiment.id } })}
      >
        Its plan and its imported results go with it. The selection and your own files are untouched.
      </ConfirmDialog>
    </>
  );
}
