import { Keyboard } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { createPortal } from "react-dom";
import { Kbd } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useHotkeys } from "@/lib/client/use-hotkeys";

type Keys = [keys: string[], does: string][];

const SESSION_KEYS: Keys = [
  [["j", "k"], "Next or previous row"],
  [["←", "→"], "Fold or unfold a row"],
  [["Enter", "Esc"], "Open or close the row's panel"],
  [["t", "T"], "Next or previous turn"],
  [["b", "B"], "Next or previous block"],
  [["f", "F"], "Next or previous failure"],
  [["/"], "Find"],
  [["n", "N"], "Next or previous match"],
  [["[", "]"], "Fold or unfold every turn"],
  [["+", "-", "0"], "Zoom in, out, or to the whole session"],
  [["h", "l"], "Move the zoom left or right"],
  [["v"], "Switch between timeline and conversation"],
];
const LIST_KEYS: Keys = [
  [["j", "k"], "Next or previous row, on a page that is a list"],
  [["Enter", "Esc"], "Open the row, or close its panel"],
  [["p"], "Pause or resume the list of events"],
];
const GLOBAL_KEYS: Keys = [
  [["Ctrl K", "⌘ K"], "Search, or go to a page"],
  [["?"], "Show these keys"],
];

/** Lists the keys of the page that is open. */
export function KeyHelp() {
  const pageKeys = usePathname().startsWith("/sessions/") ? SESSION_KEYS : LIST_KEYS;
  const [open, setOpen] = useState(false);
  useHotkeys({ "?": () => setOpen(true) });
  return (
    <>
      <IconButton
        size="sm"
        icon={Keyboard}
        label="Keyboard shortcuts"
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      />
      {/* Outside the menu, which is hidden on a narrow screen. */}
      {open &&
        createPortal(
          <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
            <dl className="grid grid-cols-[max-content_1fr] items-center gap-x-6 gap-y-2">
              {[...pageKeys, ...GLOBAL_KEYS].map(([keys, does]) => (
                <div key={does} className="contents">
                  <dt className="flex gap-1">
                    {keys.map((key) => (
                      <Kbd key={key}>{key}</Kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </Dialog>,
          document.body,
        )}
    </>
  );
}
