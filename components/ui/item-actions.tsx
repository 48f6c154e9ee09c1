"use client";

import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { ConfirmDialog, Dialog } from "./dialog";

interface Item {
  name: string;
  /** What it is, as in "Delete selection". */
  noun: string;
}

/** The form is made anew each time the dialog opens. */
export function RenameAction({ name, noun, form }: Item & { form: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="ghost" size="icon" aria-label={`Rename ${name}`} title="Rename" onClick={() => setOpen(true)}>
        <Pencil />
      </Button>
      <Dialog open={open} onClose={close} title={`Rename ${noun}`}>
        {form(close)}
      </Dialog>
    </>
  );
}

interface DeleteProps extends Item {
  removal: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
  /** What will be lost. */
  children: ReactNode;
}

export function DeleteAction({ name, noun, removal, onConfirm, children }: DeleteProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="icon" aria-label={`Delete ${name}`} title="Delete" onClick={() => setOpen(true)}>
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onClose={() => setOpen(false)}
        title={`Delete “${name}”?`}
        confirmLabel={`Delete ${noun}`}
        busy={removal.isPending}
        error={removal.error}
        onConfirm={onConfirm}
      >
        {children}
      </ConfirmDialog>
    </>
  );
}
