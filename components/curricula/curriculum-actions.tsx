import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog } from "@/components/ui/dialog";
import { NameForm } from "@/components/workbench/name-form";
import { type CurriculumSummary, deleteCurriculum, renameCurriculum } from "@/lib/contracts/curricula";
import { ApiError, useApiMutation } from "@/lib/queries/client";

type Props = { curriculum: CurriculumSummary };

function RenameForm({ curriculum, onDone }: Props & { onDone: () => void }): ReactNode {
  const [opened] = useState(curriculum);
  const rename = useApiMutation(renameCurriculum, { onSuccess: onDone });
  // Only a second try, after the conflict was shown, may replace another editor's name.
  const { version } = rename.error instanceof ApiError && rename.error.status === 409 ? curriculum : opened;
  return (
    <NameForm
      initial={curriculum.name}
      busy={rename.isPending}
      error={rename.error}
      onCancel={onDone}
      onSubmit={(name) => rename.mutate({ params: { curriculumId: curriculum.id }, body: { version, name } })}
    />
  );
}

export function CurriculumActions({ curriculum, onDeleted }: Props & { onDeleted?: () => void }): ReactNode {
  const [open, setOpen] = useState<"rename" | "delete" | null>(null);
  const close = (): void => setOpen(null);
  const remove = useApiMutation(deleteCurriculum, { onSuccess: onDeleted });
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Rename ${curriculum.name}`}
        title="Rename"
        onClick={() => setOpen("rename")}
      >
        <Pencil />
      </Button>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Delete ${curriculum.name}`}
        title="Delete"
        onClick={() => setOpen("delete")}
      >
        <Trash2 />
      </Button>
      <Dialog open={open === "rename"} onClose={close} title="Rename curriculum">
        <RenameForm curriculum={curriculum} onDone={close} />
      </Dialog>
      <ConfirmDialog
        open={open === "delete"}
        onClose={close}
        title={`Delete “${curriculum.name}”?`}
        confirmLabel="Delete curriculum"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { curriculumId: curriculum.id } })}
      >
        Links to it will stop working. Its runs and any files that you exported are untouched.
      </ConfirmDialog>
    </>
  );
}
