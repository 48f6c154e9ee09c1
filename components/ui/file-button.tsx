"use client";

import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button, type ButtonProps } from "./button";

interface FileButtonProps extends ButtonProps {
  /** For the file input. */
  picker: ComponentProps<"input"> & { "aria-label": string; webkitdirectory?: "" };
  onFiles: (files: [File, ...File[]]) => void;
}

export function FileButton({ picker, onFiles, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        {...picker}
        ref={input}
        hidden
        type="file"
        disabled={button.disabled}
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          if (first) onFiles([first, ...others]);
          // So that the same file can be chosen again once it is corrected.
          target.value = "";
        }}
      />
    </>
  );
}
