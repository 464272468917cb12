"use client";

import { Search } from "lucide-react";
import { lazy, Suspense, type SyntheticEvent, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { Kbd } from "@/components/ui/badge";
import { Modal } from "@/components/ui/dialog";
import { SearchField } from "./search-field";

const loadResults = () => import("./search-results");
const SearchResults = lazy(loadResults);

/** Takes text at once. While the rest loads, a letter would otherwise be lost, or act as the page's shortcut. */
function SearchDialog({ kept, onClose }: { kept: string; onClose: (kept: string) => void }) {
  const [typed, setTyped] = useState<string | null>(null);
  const [isEntered, setEntered] = useState(false);
  function onValueChange(text: string) {
    setTyped(text);
    setEntered(false);
  }
  function onSubmit(event: SyntheticEvent) {
    event.preventDefault();
    setEntered(true);
  }
  const field = { value: typed ?? kept, isKept: typed === null, onValueChange };
  const untilLoaded = (
    <form onSubmit={onSubmit}>
      <SearchField {...field} />
    </form>
  );
  return (
    <Modal label="Search" onClose={() => onClose("")} className="max-w-2xl">
      <Suspense fallback={untilLoaded}>
        <SearchResults field={field} isEntered={isEntered} onEarlyEnter={() => setEntered(true)} onClose={onClose} />
      </Suspense>
    </Modal>
  );
}

/** Late enough to leave the page's first paint alone. */
const PRELOAD_AFTER_MS = 1500;

export function SearchButton() {
  const [open, setOpen] = useState(false);
  // The text of a search whose match was opened, since the next match may be the one.
  const [kept, setKept] = useState("");
  const [shortcut, setShortcut] = useState("Ctrl K");
  useEffect(() => {
    if (navigator.userAgent.includes("Mac")) setShortcut("⌘ K");
    function onKeyDown(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k")
        return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    const preload = setTimeout(loadResults, PRELOAD_AFTER_MS);
    window.addEventListener("keydown", onKeyDown);
    return () => {
      clearTimeout(preload);
      window.removeEventListener("keydown", onKeyDown);
    };
  }, []);
  function close(text: string) {
    setKept(text);
    setOpen(false);
  }

  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-8 items-center gap-2.5 rounded-md border bg-page pr-1.5 pl-1.75 text-muted hover:border-border-strong hover:text-text"
        onClick={() => setOpen(true)}
      >
        <Search className="size-4" />
        <span className="flex-1 text-left">Search</span>
        <span aria-hidden className="flex max-md:hidden">
          <Kbd>{shortcut}</Kbd>
        </span>
      </button>
      {/* Outside the menu, which is hidden on a narrow screen. */}
      {open && createPortal(<SearchDialog kept={kept} onClose={close} />, document.body)}
    </>
  );
}
