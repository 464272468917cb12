import { counted } from "@/lib/common/wording";
import { unknownKindsFile } from "../paths";
import { unknownKinds } from "../transcripts/unknown-kinds";
import { type Finding, ok, warn } from "./finding";

export function checkRows(): Finding {
  const kinds = unknownKinds();
  if (kinds.length === 0) return ok("No transcript has had a kind of row that Hookscope does not know.");
  return warn(
    `Transcripts have ${counted(kinds.length, "kind")} of row that this version does not understand: ${kinds.join(", ")}. ` +
      `They are kept and shown as plain rows. Delete ${unknownKindsFile()} to clear this.`,
  );
}
