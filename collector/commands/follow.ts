import { Command } from "commander";

export const followCommand = new Command("follow")
  .description(
    "record sessions that run no hook from their transcripts, until you stop it; the local server does so too",
  )
  .option("--once", "send what there is now and exit, with 0 only once the server has it")
  .addHelpText(
    "after",
    "\nExample, on a machine that is connected to a team:\n  hookscope config follow team && hookscope follow",
  )
  .action(async ({ once }: { once?: boolean }) => {
    const { followOnce, runFollower } = await import("../follower/run-follower");
    if (!once) runFollower();
    else if (!(await followOnce())) process.exitCode = 1;
  });
