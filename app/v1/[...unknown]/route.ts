export { GET, POST } from "@/app/api/[...unknown]/route";
