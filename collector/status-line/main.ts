// A program of its own, since the collector takes longer to load than a status line may take in all.
// It loads no schema library, no Intl and no streams, for the same reason.
import { readFileSync, writeSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import type { PriceOverrides } from "@/lib/model/prices";
import { createPriceBook } from "@/lib/pricing/price-book";
import { objectOf, objectsOf, parseObject, textOf } from "@/lib/sources/fields";
import { policyFile } from "../paths";
import { recordLimits } from "./record-limits";
import { segmentOf } from "./segment";

const readObject = (file: string | number) => parseObject(attempt(() => readFileSync(file, "utf8").trim()) ?? "") ?? {};

/** The models behind a gateway's ids, from the server's last answer to the uploader. */
function savedAliases(): PriceOverrides["aliases"] {
  return objectsOf(objectOf(readObject(policyFile()).guard).aliases).flatMap((alias) => {
    const [id, model] = [textOf(alias.id), textOf(alias.model)];
    return id && model ? { id, model } : [];
  });
}

const input = readObject(0);
// First, because Claude Code ends a run when it starts the next.
attempt(() => recordLimits(input));
writeSync(1, segmentOf(input, createPriceBook({ prices: [], aliases: savedAliases() }), Date.now()));
