"use client";

import { CircleDollarSign, LayoutDashboard, ListTree, Radio, Settings, ShieldBan, Webhook, Wrench } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useFilters } from "@/lib/client/use-filters";

export const PAGES = [
  { path: "/", label: "Overview", icon: LayoutDashboard },
  { path: "/sessions", label: "Sessions", icon: ListTree },
  { path: "/events", label: "Events", icon: Radio },
  { path: "/blocks", label: "Blocks", icon: ShieldBan },
  { path: "/hooks", label: "Hooks", icon: Webhook },
  { path: "/tools", label: "Tools", icon: Wrench },
  { path: "/cost", label: "Cost", icon: CircleDollarSign },
  { path: "/settings", label: "Settings", icon: Settings },
];

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const section = `/${usePathname().split("/")[1]}`;
  const { hrefWith } = useFilters();
  return (
    <nav aria-label="Main" className="flex flex-col gap-0.5">
      {PAGES.map(({ path, label, icon: Icon }) => (
        <Link
          key={path}
          href={hrefWith(path)}
          prefetch={false}
          aria-current={path === section ? "page" : undefined}
          className="group flex h-8 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-subtle hover:text-text aria-[current]:bg-subtle aria-[current]:text-text"
          onClick={onNavigate}
        >
          <Icon className="size-4 group-aria-[current]:text-accent" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
