import { storageSchema } from "@/lib/model/api/data";
import { route } from "@/lib/server/http";
import { getStorage } from "@/lib/server/upkeep/get-storage";

export const GET = route({ access: "owner", summary: "How much is stored", response: storageSchema }, ({ db }) =>
  getStorage(db),
);
