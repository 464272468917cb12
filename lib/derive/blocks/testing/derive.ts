import { createPriceBook } from "@/lib/pricing";
import { factsOf } from "@/lib/sources";
import { deriveSegment } from "../..";
import { firstCarry } from "../../carry";
import { inOrder } from "../../facts";

const prices = createPriceBook();
export const derive = (records) =>
  deriveSegment(inOrder(records.flatMap(factsOf)), firstCarry([], { lost: [] }, prices), prices, true).rows;
