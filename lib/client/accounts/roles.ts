import type { Role } from "@/lib/model/api/accounts";

export const ROLE_MEANINGS: Record<Role, string> = {
  member: "Reads their own sessions and shared ones, and sees the team's costs and counts.",
  reviewer: "Reads every session.",
  owner: "Reads every session, and manages people and settings.",
};
