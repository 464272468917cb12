import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent } from "react";
import { useMe } from "../accounts/use-me";
import { useProjectName } from "../use-names";
import { createNotifier } from "./notifications";
import { showCountInTab } from "./tab-count";
import { watchWaiting } from "./watch-waiting";

/** Tells of the viewer's own waiting sessions. It goes through no state, as a hidden tab may put off rendering. */
export function useWaitingSignals(): void {
  const personId = useMe().me?.personId;
  const { push } = useRouter();
  const projectName = useEffectEvent(useProjectName());
  useEffect(() => {
    if (!personId) return;
    const notify = createNotifier(push, (project) => projectName(project));
    let count = 0;
    let hideCount: (() => void) | undefined;
    const stop = watchWaiting(personId, (sessions) => {
      if (sessions) notify(sessions);
      if ((sessions?.length ?? 0) === count) return;
      count = sessions?.length ?? 0;
      hideCount?.();
      hideCount = count > 0 ? showCountInTab(count) : undefined;
    });
    return () => {
      stop();
      notify([]);
      hideCount?.();
    };
  }, [personId, push]);
}
