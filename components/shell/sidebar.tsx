"use client";

import clsx from "clsx";
import { Menu, X } from "lucide-react";
import { useState } from "react";
import { AccountMenu } from "@/components/accounts/account-menu";
import { SearchButton } from "@/components/search/search-button";
import { IconButton } from "@/components/ui/button";
import { KeyHelp } from "./key-help";
import { LiveToggle } from "./live-toggle";
import { Logo } from "./logo";
import { Navigation } from "./navigation";
import { NotifyToggle } from "./notify-toggle";
import { ThemeToggle } from "./theme-toggle";

/** A column on wide screens, and a bar with a menu on narrow ones. */
export function Sidebar() {
  const [open, setOpen] = useState(false);
  return (
    <header className="sticky top-0 z-20 flex shrink-0 flex-col border-b bg-card md:h-dvh md:w-55 md:border-r md:border-b-0 print:hidden">
      <div className="flex h-12 items-center justify-between pr-2 pl-4 md:h-14 md:pl-5">
        <Logo />
        <IconButton
          icon={open ? X : Menu}
          label="Menu"
          aria-expanded={open}
          className="md:hidden"
          onClick={() => setOpen(!open)}
        />
      </div>
      <div className={clsx("flex flex-1 flex-col gap-3 px-3 pb-3", !open && "max-md:hidden")}>
        <SearchButton />
        <Navigation onNavigate={() => setOpen(false)} />
        <div className="mt-auto flex h-8 items-center justify-between">
          <AccountMenu />
          <NotifyToggle />
          <KeyHelp />
        </div>
        <div className="-mt-2 flex items-center justify-between">
          <LiveToggle />
          <ThemeToggle />
        </div>
      </div>
    </header>
  );
}
