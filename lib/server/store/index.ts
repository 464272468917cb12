export { purgeSessions } from "./purge";
export { countPending, queueRebuild } from "./queue";
export { listRecordKeys, PAGE_BYTES, readRecords, readRecordsById, readRecordsByKey } from "./read-records";
export { decodeSpans, readSpans, type SpanSegment } from "./read-spans";
export { transformSession } from "./rewrite";
