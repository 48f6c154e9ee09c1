"use client";

import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { ErrorNotice } from "./error-notice";

interface DialogProps {
  open: boolean;
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Its content mounts on opening, so a form inside starts afresh. */
export function Dialog({ open, title, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // A layout effect closes it before it unmounts, which gives the focus back to the control that opened it.
  useLayoutEffect(() => {
    if (!open) return;
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, [open]);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => !currentTarget.open && onClose()}
      className="m-auto w-120 max-w-[92vw] whitespace-normal rounded-xl border bg-surface p-5 text-left text-ink shadow-xl backdrop:bg-black/45"
    >
      {open && (
        <>
          <h2 id={titleId} className="wrap-anywhere mb-3 pr-8 font-semibold text-base">
            {title}
          </h2>
          <div className="space-y-3">{children}</div>
          <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-4 right-4" onClick={onClose}>
            <X />
          </Button>
        </>
      )}
    </dialog>
  );
}

interface DialogButtonProps {
  title: string;
  button: ButtonProps;
  children: (close: () => void) => ReactNode;
}

/** Off for readers, unless `button.writes` is false. */
export function DialogButton({ title, button, children }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button writes aria-haspopup="dialog" {...button} onClick={() => setOpen(true)} />
      <Dialog open={open} onClose={close} title={title}>
        {children(close)}
      </Dialog>
    </>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex justify-end gap-2 pt-1">{children}</div>;
}

interface ConfirmDialogProps extends DialogProps {
  confirmLabel: string;
  onConfirm: () => void;
  busy?: boolean;
  error?: Error | null;
}

export function ConfirmDialog({
  confirmLabel,
  onConfirm,
  busy,
  error = null,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <div className="wrap-anywhere text-muted">{children}</div>
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" busy={busy} onClick={onConfirm}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
