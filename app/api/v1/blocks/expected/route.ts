import { expectedMarkSchema } from "@/lib/model/api/blocks";
import { route } from "@/lib/server/http";
import { setExpected } from "@/lib/server/watch/expected-blocks";

export const PUT = route(
  { access: "self", summary: "Mark a group of blocks as expected, or take the mark off", body: expectedMarkSchema },
  ({ db, viewer, body }) => setExpected(db, viewer, body),
);
