import type { ReactNode } from "react";
import { DeleteAction, RenameAction } from "@/components/ui/item-actions";
import { NameForm } from "@/components/ui/name-form";
import { type CurriculumSummary, deleteCurriculum, renameCurriculum } from "@/lib/contracts/curricula";
import { useApiMutation } from "@/lib/queries/client";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";

type Props = { curriculum: CurriculumSummary };

function RenameForm({ curriculum, onDone }: Props & { onDone: () => void }): ReactNode {
  const { send, version, ...state } = useVersionedEdit(renameCurriculum, curriculum.version, onDone);
  return (
    <NameForm
      initial={curriculum.name}
      {...state}
      onCancel={onDone}
      onSubmit={(name) => send({ params: { curriculumId: curriculum.id }, body: { version, name } })}
    />
  );
}

export function CurriculumActions({ curriculum, onDeleted }: Props & { onDeleted?: () => void }): ReactNode {
  const remove = useApiMutation(deleteCurriculum, { onSuccess: onDeleted });
  return (
    <>
      <RenameAction
        name={curriculum.name}
        noun="curriculum"
        form={(close) => <RenameForm curriculum={curriculum} onDone={close} />}
      />
      <DeleteAction
        name={curriculum.name}
        noun="curriculum"
        removal={remove}
        onConfirm={() =>
          remove.mutate({ params: { curriculumId: curriculum.id }, query: { version: curriculum.version } })
        }
      >
        Links to it will stop working. Its runs and any files that you exported are untouched.
      </DeleteAction>
    </>
  );
}
