import clsx from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export const CONTROL_CLASS =
  "min-w-0 rounded-md border bg-surface px-2 text-ink text-sm placeholder:text-faint disabled:opacity-50 aria-invalid:border-bad aria-invalid:outline-bad";

export function TextInput({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input type="text" className={clsx(CONTROL_CLASS, "h-8", className)} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL_CLASS, "py-1.5", className)} {...rest} />;
}

interface SearchInputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
}

export function SearchInput({ label, value, onChange, className }: SearchInputProps): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2 size-3.5 text-faint" aria-hidden />
      <TextInput
        type="search"
        aria-label={label}
        placeholder={label}
        className="w-full pl-7"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
