"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { ConfirmDialog } from "./dialog";

interface Action<Answer, Input> {
  mutation: UseMutationResult<Answer, Error, Input>;
  input: NoInfer<Input>;
  /** What will be lost. */
  children: ReactNode;
}

interface Wording {
  button: ButtonProps;
  title: string;
  confirmLabel: string;
}

/** A button that asks before it sends `input`. */
export function ConfirmAction<Answer, Input>({
  button,
  mutation,
  input,
  ...dialog
}: Action<Answer, Input> & Wording): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  function ask(): void {
    if (mutation.isError) mutation.reset();
    setOpen(true);
  }
  return (
    <>
      <Button writes aria-haspopup="dialog" size="sm" {...button} onClick={ask} />
      <ConfirmDialog
        {...dialog}
        open={open}
        onClose={close}
        busy={mutation.isPending}
        error={mutation.error}
        onConfirm={() => mutation.mutate(input, { onSuccess: close })}
      />
    </>
  );
}

interface Item {
  name: string;
  /** What it is, as in "Delete selection". */
  noun: string;
  verb?: string;
}

export function DeleteAction<Answer, Input>({
  name,
  noun,
  verb = "Delete",
  ...action
}: Action<Answer, Input> & Item): ReactNode {
  return (
    <ConfirmAction
      {...action}
      button={{ variant: "ghost", size: "icon", "aria-label": `${verb} ${name}`, title: verb, children: <Trash2 /> }}
      title={`${verb} “${name}”?`}
      confirmLabel={`${verb} ${noun}`}
    />
  );
}
