export { postLogs as POST } from "@/lib/server/ingest/routes";
