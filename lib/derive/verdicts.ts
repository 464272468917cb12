/** An answer that took content to find. As in a fact, whatever it quotes of that content is in `text`. */
export interface SavedVerdict {
  key: string;
  /** Its `text` expires with the content of this time. */
  at: number;
  verdict: object;
}

/**
 * Every count, status or join that depends on content goes through here. The answers are saved just before content
 * expires or is masked, and stand from then on, so that a rebuild from what is left gives the same figures.
 */
export interface Verdicts {
  /** `judge` gives JSON, or undefined where later records may still change the answer. */
  of<Verdict extends object | undefined>(key: string, at: number, judge: () => Verdict): Verdict;
}

/** `onNew` gets each verdict that was not among those saved. */
export function verdictsFrom(saved: readonly SavedVerdict[], onNew?: (verdict: SavedVerdict) => void): Verdicts {
  const byKey = new Map(saved.map(({ key, verdict }) => [key, verdict]));
  return {
    of<Verdict extends object | undefined>(key: string, at: number, judge: () => Verdict): Verdict {
      const known = byKey.size > 0 && byKey.get(key);
      if (known) return known as Verdict;
      const verdict = judge();
      if (verdict) onNew?.({ key, at, verdict });
      return verdict;
    },
  };
}

export const NONE_SAVED = verdictsFrom([]);
