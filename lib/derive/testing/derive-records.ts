import { createPriceBook } from "@/lib/pricing";
import { factsOf } from "@/lib/sources";
import { deriveSegment } from "..";
import { inOrder } from "../facts";
import { initialState } from "../segment-state";

/** One session's records as one segment. */
export const deriveRecords = (records, prices = createPriceBook()) =>
  deriveSegment(inOrder(records.flatMap(factsOf)), initialState([], { copiedIds: [] }, prices), prices, true);
