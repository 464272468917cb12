"use client";

import { createContext, type ReactNode, useContext, useMemo } from "react";
import { MOST_HIGHLIGHTS, splitAtShown } from "@/lib/common/shown-text";

/** The folded text that is being looked for. Text below this shows where it is. */
export const NeedleContext = createContext("");
export const useNeedle = () => useContext(NeedleContext);

export function Mark({ children }: { children?: ReactNode }) {
  return <mark className="rounded-xs bg-series-2/40 text-text">{children}</mark>;
}

/** Every second piece is a match. */
export function Pieces({ pieces }: { pieces: string[] }) {
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces have no identity but their place.
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : <Mark key={index}>{piece}</Mark>));
}

export function Highlighted({ text, needle }: { text: string; needle?: string }) {
  const around = useNeedle();
  const sought = needle ?? around;
  return <Pieces pieces={useMemo(() => splitAtShown(text, sought, MOST_HIGHLIGHTS), [text, sought])} />;
}
