import { withParams } from "@/lib/model/api/url";

/** A session's page, opened at one of its rows and with a text to find, if given. */
export const sessionHref = (sessionId: string, spanId?: string | null, find?: string): string =>
  withParams(`/sessions/${encodeURIComponent(sessionId)}`, { span: spanId, find });

/** The page that investigates one block. */
export const blockHref = (sessionId: string, blockId: string): string =>
  `/blocks/${encodeURIComponent(sessionId)}/${encodeURIComponent(blockId)}`;
