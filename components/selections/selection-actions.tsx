import type { ReactNode } from "react";
import { DeleteAction, RenameAction } from "@/components/ui/item-actions";
import { NameForm } from "@/components/ui/name-form";
import { FIRST_IDS } from "@/lib/contracts/id-lists";
import { deleteSelection, renameSelection, type SelectionSummary } from "@/lib/contracts/selections";
import { useApiMutation } from "@/lib/queries/client";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";

type Props = { selection: SelectionSummary };

function RenameForm({ selection, onDone }: Props & { onDone: () => void }): ReactNode {
  const { send, version, ...state } = useVersionedEdit(renameSelection, selection.version, onDone);
  return (
    <NameForm
      initial={selection.name}
      {...state}
      onCancel={onDone}
      onSubmit={(name) => send({ params: { selectionId: selection.id }, query: FIRST_IDS, body: { version, name } })}
    />
  );
}

export function RenameButton({ selection }: Props): ReactNode {
  return (
    <RenameAction
      name={selection.name}
      noun="selection"
      form={(close) => <RenameForm selection={selection} onDone={close} />}
    />
  );
}

export function DeleteButton({ selection }: Props): ReactNode {
  const remove = useApiMutation(deleteSelection);
  return (
    <DeleteAction
      name={selection.name}
      noun="selection"
      removal={remove}
      onConfirm={() => remove.mutate({ params: { selectionId: selection.id }, query: { version: selection.version } })}
    >
      Links to it will stop working. The pool and any files that you exported are untouched.
    </DeleteAction>
  );
}
