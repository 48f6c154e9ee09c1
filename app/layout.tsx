import "@fontsource-variable/inter";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { APPLY_THEME_SCRIPT } from "@/components/shell/theme";

export const metadata: Metadata = {
  title: { default: "EnvCurator", template: "%s · EnvCurator" },
  description: "Pick, check and schedule the environments that an RL agent trains on.",
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script>{APPLY_THEME_SCRIPT}</script>
      </head>
      <body>
        <a href="#main" className="fixed -top-20 left-2 z-50 rounded-md border bg-surface px-3 py-2 focus:top-2">
          Skip to content
        </a>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
