import type { SessionDetail } from "@/lib/model/api/sessions";
import type { Queryable } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { readableRecords } from "../timeline/readable-records";
import { listSegments, readSegments, toSpan } from "../timeline/segments";

async function* spansOf(db: Queryable, sessionId: string) {
  for await (const { spans } of readSegments(db, sessionId, await listSegments(db, sessionId))) {
    for (const span of spans) yield { ...toSpan(span), recordIds: span.recordIds };
  }
}

async function* listed(name: string, items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let separator = "";
  yield `,\n"${name}": [`;
  for await (const item of items) {
    yield `${separator}\n${JSON.stringify(item)}`;
    separator = ",";
  }
  yield "\n]";
}

/** One JSON document, an item to a line. Each record is a line that `POST /api/v1/events` takes. */
export async function* sessionJson(db: Queryable, session: SessionDetail, viewer: Viewer): AsyncGenerator<string> {
  yield `{\n"session": ${JSON.stringify(session)}`;
  yield* listed("spans", spansOf(db, session.id));
  yield* listed("records", readableRecords(db, viewer, session.id));
  yield "\n}\n";
}
