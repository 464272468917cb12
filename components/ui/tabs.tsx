"use client";

import clsx from "clsx";
import { usePathname } from "next/navigation";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { Link } from "./link";

const STYLES = {
  line: {
    list: "gap-4 shadow-[inset_0_-1px_0_var(--color-border)]",
    tab: "h-9 border-b-2",
    on: "border-accent text-text",
    off: "border-transparent text-muted hover:text-text",
  },
  segmented: {
    list: "w-fit gap-0.5 rounded-md bg-subtle p-0.5",
    tab: "h-6 rounded-sm border px-2 text-xs",
    on: "bg-card text-text",
    off: "border-transparent text-muted hover:text-text",
  },
};
type Variant = keyof typeof STYLES;

const listClass = (variant: Variant) => clsx("flex max-w-full shrink-0 overflow-x-auto", STYLES[variant].list);

function tabClass(variant: Variant, selected: boolean): string {
  const { tab, on, off } = STYLES[variant];
  return clsx(
    "inline-flex items-center gap-1.5 whitespace-nowrap font-medium -outline-offset-2",
    tab,
    selected ? on : off,
  );
}

interface Props<Value extends string> {
  /** Names the group for a screen reader. */
  label: string;
  tabs: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
  /** `segmented` is the small switch in a card's corner. */
  variant?: Variant;
}

export function Tabs<Value extends string>({ label, tabs, value, onChange, variant = "line" }: Props<Value>) {
  function onKeyDown(event: KeyboardEvent<HTMLDivElement>) {
    const current = tabs.findIndex((tab) => tab.value === value);
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = event.currentTarget.children[(target + tabs.length) % tabs.length] as HTMLElement;
    next.focus();
    next.click();
  }
  return (
    <div role="tablist" aria-label={label} className={listClass(variant)} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          className={tabClass(variant, tab.value === value)}
          onClick={() => onChange(tab.value)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}

interface LinkTabsProps {
  label: string;
  /** Each page's label by its path. */
  tabs: Record<string, string>;
  hrefOf?: (path: string) => string;
}

/** Tabs that are pages. */
export function LinkTabs({ label, tabs, hrefOf = (path) => path }: LinkTabsProps) {
  const list = useRef<HTMLElement>(null);
  const pathname = usePathname();
  const currentTab = Object.keys(tabs).indexOf(pathname);
  // On a phone most tabs are out of sight.
  useEffect(() => {
    list.current?.children[currentTab]?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [currentTab]);
  return (
    <nav ref={list} aria-label={label} className={clsx(listClass("line"), "print:hidden")}>
      {Object.entries(tabs).map(([path, label]) => (
        <Link
          key={path}
          href={hrefOf(path)}
          aria-current={path === pathname ? "page" : undefined}
          className={tabClass("line", path === pathname)}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
