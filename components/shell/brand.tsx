import Image from "next/image";
import Link from "next/link";
import type { ReactNode } from "react";
import { links } from "@/lib/queries/links";

export function Brand(): ReactNode {
  return (
    <Link href={links.home()} className="flex items-center gap-2 rounded font-semibold text-base tracking-tight">
      <Image src="/icon.svg" alt="" width={22} height={22} unoptimized />
      EnvCurator
    </Link>
  );
}
