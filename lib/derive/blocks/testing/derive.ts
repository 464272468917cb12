import { createPriceBook } from "@/lib/pricing";
import { factsOf } from "@/lib/sources";
import { deriveSegment } from "../..";
import { inOrder } from "../../facts";
import { initialState } from "../../segment-state";

const prices = createPriceBook();
export const derive = (records) =>
  deriveSegment(inOrder(records.flatMap(factsOf)), initialState([], { copiedIds: [] }, prices), prices, true).rows;
