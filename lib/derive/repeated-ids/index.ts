import type { Fact } from "@/lib/model/fact";
import { withUniqueCallIds } from "./calls";
import { withUniqueMessageIds } from "./messages";
import { withoutRepeatedRequestIds } from "./requests";

/**
 * Time-ordered facts in which an id stands for one thing, although a gateway may have repeated it. All facts with one id
 * lie in one segment, so the numbers that tell its uses apart hold for the whole session.
 */
export const withUniqueIds = (facts: readonly Fact[]): readonly Fact[] =>
  withUniqueCallIds(withoutRepeatedRequestIds(withUniqueMessageIds(facts)));
