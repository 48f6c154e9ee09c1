import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog } from "@/components/ui/dialog";
import { NameForm } from "@/components/workbench/name-form";
import { deleteSelection, renameSelection, type SelectionSummary } from "@/lib/contracts/selections";
import { ApiError, useApiMutation } from "@/lib/queries/client";

function RenameForm({ selection, onDone }: { selection: SelectionSummary; onDone: () => void }): ReactNode {
  const [opened] = useState(selection);
  const rename = useApiMutation(renameSelection, { onSuccess: onDone });
  // Only a second try, after the conflict was shown, may replace another editor's name.
  const { version } = rename.error instanceof ApiError && rename.error.status === 409 ? selection : opened;
  return (
    <NameForm
      initial={selection.name}
      busy={rename.isPending}
      error={rename.error}
      onCancel={onDone}
      onSubmit={(name) => rename.mutate({ params: { selectionId: selection.id }, body: { version, name } })}
    />
  );
}

export function RenameButton({ selection }: { selection: SelectionSummary }): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Rename ${selection.name}`}
        title="Rename"
        onClick={() => setOpen(true)}
      >
        <Pencil />
      </Button>
      <Dialog open={open} onClose={close} title="Rename selection">
        <RenameForm selection={selection} onDone={close} />
      </Dialog>
    </>
  );
}

export function DeleteButton({ selection }: { selection: SelectionSummary }): ReactNode {
  const [open, setOpen] = useState(false);
  const remove = useApiMutation(deleteSelection);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Delete ${selection.name}`}
        title="Delete"
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onClose={() => setOpen(false)}
        title={`Delete “${selection.name}”?`}
        confirmLabel="Delete selection"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { selectionId: selection.id } })}
      >
        Links to it will stop working. The pool and any files that you exported are untouched.
      </ConfirmDialog>
    </>
  );
}
