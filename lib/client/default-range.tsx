"use client";

import { createContext, type ReactNode, useContext, useState } from "react";
import { defaultRange, type Range } from "@/lib/display/range";
import { useTimeZone } from "./server-clock";
import { useActivity } from "./use-activity";
import { useNow } from "./use-now";

const DefaultRange = createContext<Range>("30d");

export const useDefaultRange = (): Range => useContext(DefaultRange);

/** Once widened, the range stays so until a reload: a new event must not hide the history that someone is reading. */
export function DefaultRangeProvider({ children }: { children: ReactNode }) {
  const { lastAt = null } = useActivity();
  const [range, setRange] = useState<Range>("30d");
  const [nowMs, timeZone] = [useNow(), useTimeZone()];
  if (range !== "all" && defaultRange(lastAt, new Date(nowMs), timeZone) === "all") setRange("all");
  return <DefaultRange value={range}>{children}</DefaultRange>;
}
