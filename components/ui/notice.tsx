import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { Icon: Info, box: "border-accent/25 tint-accent", icon: "text-accent" },
  good: { Icon: CircleCheck, box: "border-good/30 tint-good", icon: "text-good" },
  warn: { Icon: TriangleAlert, box: "border-warn/30 tint-warn", icon: "text-warn" },
  bad: { Icon: CircleAlert, box: "border-bad/30 tint-bad", icon: "text-bad" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, actions, className, children }: NoticeProps): ReactNode {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx("flex items-center gap-3 rounded-lg border px-3 py-2", box, className)}
    >
      <div className="flex min-w-0 flex-1 gap-2.5">
        <Icon className={clsx("mt-px size-4 shrink-0", icon)} aria-hidden />
        <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className={clsx("space-y-1.5", title && "text-muted")}>{children}</div>}
        </div>
      </div>
      {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
    </div>
  );
}
