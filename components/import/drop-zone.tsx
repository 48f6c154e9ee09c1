"use client";

import clsx from "clsx";
import { File, FolderOpen } from "lucide-react";
import { type ChangeEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import type { NamedFile } from "@/lib/queries/imports";
import { droppedFiles, pickedFiles } from "./chosen-files";

interface DropZoneProps {
  onFiles: (files: NamedFile[]) => void;
  disabled?: boolean;
  /** One line, for adding to files that are already there. */
  compact?: boolean;
  className?: string;
}

/** Takes a drop anywhere on the page, since after a near miss the browser would leave the page to show the file. */
export function DropZone({ onFiles, disabled, compact, className }: DropZoneProps): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const [dragging, setDragging] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  function accept(files: NamedFile[]): void {
    setProblem(files.length === 0 ? "That folder holds no files, or only hidden ones." : null);
    if (files.length > 0) onFiles(files);
  }

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) accept(pickedFiles(target.files));
    target.value = "";
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover" && !disabled);
    if (event.type !== "drop" || disabled) return;
    droppedFiles(event.dataTransfer).then(accept, (error: Error) =>
      setProblem(`Could not read the folder: ${error.message}`),
    );
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    <div
      className={clsx(
        "flex items-center gap-3 rounded-lg border border-dashed px-4 py-2",
        compact ? "flex-wrap justify-between" : "flex-col justify-center",
        dragging ? "border-accent bg-accent-soft" : "border-faint/50 bg-raised/40",
        className,
      )}
    >
      <p className={problem ? "text-bad" : "text-muted"} role={problem ? "alert" : undefined}>
        {problem ?? (compact ? "Drop more files or folders here" : "Drop files or whole folders here")}
      </p>
      <div className="flex gap-2">
        <Button size={compact ? "sm" : "md"} disabled={disabled} onClick={() => fileInput.current?.click()}>
          <File /> Choose files
        </Button>
        <Button size={compact ? "sm" : "md"} disabled={disabled} onClick={() => folderInput.current?.click()}>
          <FolderOpen /> Choose a folder
        </Button>
      </div>
      <input
        ref={fileInput}
        type="file"
        multiple
        hidden
        aria-label="Files to import"
        disabled={disabled}
        onChange={pick}
      />
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder to import"
        disabled={disabled}
        onChange={pick}
        {...{ webkitdirectory: "" }}
      />
    </div>
  );
}
