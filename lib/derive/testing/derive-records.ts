import { createPriceBook } from "@/lib/pricing";
import { factsOf } from "@/lib/sources";
import { deriveSegment } from "..";
import { firstCarry } from "../carry";
import { inOrder } from "../facts";

/** One session's records as one segment. */
export const deriveRecords = (records, prices = createPriceBook()) =>
  deriveSegment(inOrder(records.flatMap(factsOf)), firstCarry([], { lost: [] }, prices), prices, true);
