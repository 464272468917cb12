import { Command } from "commander";
import { distributeTables } from "@/lib/server/db/distribute";
import { installViews } from "@/lib/server/views/install";
import { withDatabase } from "./server/location";

export const distributeCommand = new Command("distribute")
  .description("spread the tables over a Citus cluster; safe to repeat")
  .addHelpText(
    "after",
    "\nExample:\n  HOOKSCOPE_DATABASE_URL=postgresql://coordinator.example.com/hookscope hookscope distribute",
  )
  .action(async () => {
    const placements = await withDatabase(async (db) => {
      const done = await distributeTables(db);
      // Citus refuses to replace a view while one of its tables is not distributed.
      await installViews(db);
      return done;
    });
    for (const { table, column } of placements) console.log(`${table}: ${column ? `by ${column}` : "on every node"}`);
    console.log("Every table is distributed.");
  });
