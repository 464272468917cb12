"use client";

import { createContext, type ReactNode, useContext, useMemo } from "react";
import { requestKey } from "@/lib/model/api/url";

const Answers = createContext<Record<string, unknown>>({});

/** Answers of the API that came with the page, by `requestKey`. React passes on one string faster than many objects. */
export function FirstAnswers({ json, children }: { json: string; children: ReactNode }) {
  const outer = useContext(Answers);
  const answers = useMemo(() => ({ ...outer, ...JSON.parse(json) }), [outer, json]);
  return <Answers value={answers}>{children}</Answers>;
}

let areOutdated = false;

/** A live update reaches only the queries that have started. One that starts later has to fetch its answer again. */
export function outdateFirstAnswers(): void {
  areOutdated = true;
}

/** Starts a query with its first answer, if it has one. Live updates cover all that happened since the page was asked for. */
export function useFirstAnswer<T>(path: string, input: unknown) {
  const answers = useContext(Answers);
  return {
    initialData: () => answers[requestKey(path, input)] as T | undefined,
    initialDataUpdatedAt: () => (areOutdated ? 0 : performance.timeOrigin),
  };
}
