"use client";

import { ChevronsUpDown } from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import type { PoolDetail } from "@/lib/contracts/pools";
import { links } from "@/lib/queries/links";
import { Brand } from "./brand";
import { NAVIGATION } from "./navigation";
import { ThemeToggle } from "./theme-toggle";

export function Sidebar({ poolId, pool }: { poolId: string; pool: PoolDetail | undefined }): ReactNode {
  const segment = useSelectedLayoutSegment() ?? "";
  return (
    <aside className="flex shrink-0 flex-wrap items-center gap-3 border-b bg-surface p-3 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
      <div className="px-1.5 py-1">
        <Brand />
      </div>
      <Link
        href={links.home()}
        title="Switch pool"
        className="flex items-center gap-2 rounded-md border px-2 py-1.5 hover:bg-raised"
      >
        <span className="min-w-0 flex-1">
          <span className="block text-[11px] text-faint">Pool</span>
          <span className="block truncate font-medium">{pool?.name ?? "…"}</span>
        </span>
        <ChevronsUpDown className="size-3.5 text-faint" aria-hidden />
      </Link>
      <nav
        aria-label="Pool"
        className="-m-1 flex gap-3 overflow-auto p-1 max-md:order-last max-md:w-full md:flex-1 md:flex-col"
      >
        {NAVIGATION.map(({ heading, items }) => (
          <div key={heading} className="flex gap-px md:flex-col">
            <p className="px-2 pb-0.5 font-medium text-[11px] text-faint max-md:hidden">{heading}</p>
            {items.map(({ label, icon: Icon, href, segments, count }) => (
              <Link
                key={label}
                href={href(poolId)}
                aria-current={segments.includes(segment) ? "page" : undefined}
                className="flex h-7.5 items-center gap-2 whitespace-nowrap rounded-md px-2 text-muted hover:bg-raised hover:text-ink aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent"
              >
                <Icon className="size-4 shrink-0" strokeWidth={1.75} aria-hidden />
                <span className="flex-1">{label}</span>
                {pool && count && count(pool) > 0 && (
                  <span className="font-normal text-xs" aria-hidden>
                    {formatCount(count(pool))}
                  </span>
                )}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <div className="max-md:ml-auto">
        <ThemeToggle />
      </div>
    </aside>
  );
}
