export { postEvents as POST } from "@/lib/server/ingest/events-route";
