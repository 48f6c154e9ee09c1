import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/not-found";

export default function NotFoundPage(): ReactNode {
  return <NotFound title="There is no such page" />;
}
