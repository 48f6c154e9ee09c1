"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { accessQuery } from "@/lib/queries/access";

export function ReadOnlyNotice(): ReactNode {
  if (useQuery(accessQuery()).data?.role !== "read-only") return null;
  return (
    <Notice>Your access is read-only. You can look, try settings and export, but not save or start anything.</Notice>
  );
}
