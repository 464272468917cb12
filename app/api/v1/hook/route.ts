export { postHook as POST } from "@/lib/server/ingest/routes";
