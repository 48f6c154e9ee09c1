"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Endpoint } from "@/lib/contracts/endpoint";
import type { CallInput } from "@/lib/queries/client";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";
import type { ButtonProps } from "./button";
import { DialogButton } from "./dialog";
import { NameForm } from "./name-form";

interface Named {
  name: string;
  version: number;
}

interface Rename<E extends Endpoint> {
  item: Named;
  endpoint: E;
  input: (body: Named) => CallInput<E>;
}

export function pencilButton(verb: string, name: string): ButtonProps {
  return { variant: "ghost", size: "icon", "aria-label": `${verb} ${name}`, title: verb, children: <Pencil /> };
}

function RenameForm<E extends Endpoint>({
  item,
  endpoint,
  input,
  onDone,
}: Rename<E> & { onDone: () => void }): ReactNode {
  const { send, version, ...state } = useVersionedEdit(endpoint, item.version, onDone);
  return (
    <NameForm initial={item.name} {...state} onCancel={onDone} onSubmit={(name) => send(input({ name, version }))} />
  );
}

export function RenameAction<E extends Endpoint>({ noun, ...rename }: Rename<E> & { noun: string }): ReactNode {
  return (
    <DialogButton title={`Rename ${noun}`} button={pencilButton("Rename", rename.item.name)}>
      {(close) => <RenameForm {...rename} onDone={close} />}
    </DialogButton>
  );
}
