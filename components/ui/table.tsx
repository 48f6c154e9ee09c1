import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { scrollStop } from "./scroll-stop";

/** `className` goes on the scrolling frame: give it a max height and the header sticks. */
export function Table({ className, ...rest }: ComponentProps<"table">): ReactNode {
  return (
    <div ref={scrollStop} className={clsx("scroll-cue relative scroll-pt-9 overflow-auto", className)}>
      <table className="w-full border-separate border-spacing-0" {...rest} />
    </div>
  );
}

export function Tr({ selected, className, ...rest }: ComponentProps<"tr"> & { selected?: boolean }): ReactNode {
  return (
    <tr
      className={clsx("last:*:border-b-0", selected ? "bg-accent-soft" : "hover:bg-raised/60", className)}
      {...rest}
    />
  );
}

export function Th({ numeric, className, ...rest }: ComponentProps<"th"> & { numeric?: boolean }): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        "sticky top-0 z-10 h-8 whitespace-nowrap border-b bg-surface px-2 font-medium text-muted text-xs first:pl-4 last:pr-4",
        numeric ? "text-right" : "text-left",
        className,
      )}
      {...rest}
    />
  );
}

export function ActionsTh({ className }: { className?: string }): ReactNode {
  return (
    <Th className={className}>
      <span className="sr-only">Actions</span>
    </Th>
  );
}

export function Td({ numeric, className, ...rest }: ComponentProps<"td"> & { numeric?: boolean }): ReactNode {
  return (
    <td
      className={clsx(
        "h-8 border-line/60 border-b px-2 first:pl-4 last:pr-4",
        numeric && "whitespace-nowrap text-right",
        className,
      )}
      {...rest}
    />
  );
}
