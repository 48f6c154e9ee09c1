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

/** Moves only the navigation. `scrollIntoView` would also move the point from which Tab starts. */
function reveal(link: HTMLAnchorElement | null): void {
  const nav = link?.closest("nav");
  if (!link || !nav) return;
  const [inner, outer] = [link.getBoundingClientRect(), nav.getBoundingClientRect()];
  nav.scrollBy(Math.max(0, inner.right - outer.right), Math.max(0, inner.bottom - outer.bottom));
}

export function Sidebar({ poolId, pool }: { poolId: string; pool: PoolDetail | undefined }): ReactNode {
  const segment = useSelectedLayoutSegment() ?? "";
  return (
    <aside className="flex shrink-0 flex-wrap items-center gap-2 border-b bg-surface p-3 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
      <div className="px-1.5">
        <Brand />
      </div>
      <Link
        href={links.home()}
        title={pool ? `${pool.name}: switch pool` : "Switch pool"}
        className="flex items-center gap-2 rounded-md border px-2 py-1 hover:bg-raised"
      >
        <span className="text-[11px] text-muted">Pool</span>
        <span className="min-w-0 flex-1 truncate font-medium">{pool?.name ?? "…"}</span>
        <ChevronsUpDown className="size-3.5 text-faint" aria-hidden />
      </Link>
      <nav
        aria-label="Pool"
        className="-m-1 flex gap-3 overflow-auto p-1 max-md:order-last max-md:w-full md:flex-1 md:flex-col md:gap-0"
      >
        {NAVIGATION.map(({ heading, items }, step) => (
          // The links are the column's own items, so they close up on a short screen before it has to scroll.
          <div key={heading} className="flex gap-px md:contents">
            <p className="flex h-7 min-h-4.5 items-end gap-2 px-2 font-semibold text-[11px] text-faint max-md:hidden">
              <span className="w-4 text-center">{step + 1}</span>
              {heading}
            </p>
            {items.map(({ label, icon: Icon, href, segments, count }) => (
              <Link
                key={label}
                href={href(poolId)}
                ref={segments.includes(segment) ? reveal : undefined}
                aria-current={segments.includes(segment) ? "page" : undefined}
                className="flex h-7.5 min-h-6 items-center gap-2 whitespace-nowrap rounded-md px-2 text-muted hover:bg-raised hover:text-ink aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent"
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
