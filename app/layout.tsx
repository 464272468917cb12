import "./globals.css";
import latinFont from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { preload } from "react-dom";
import { Providers } from "@/components/shell/providers";
import { parseTheme, THEME_COOKIE } from "@/lib/client/theme";

export const metadata: Metadata = {
  title: { default: "Hookscope", template: "%s · Hookscope" },
  description: "The flight recorder for Claude Code.",
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  // Found only through the style sheet, the font would come after the first paint and move its text.
  preload(latinFont, { as: "font", type: "font/woff2" });
  // The theme comes with the HTML, so there is no flash and no inline script.
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
