import fs from "node:fs";
import { program } from "commander";
import { z } from "zod";
import { followUpSchema } from "./follow-up";
import { labelled } from "./run";
import { score } from "./score";

program
  .name("npm run follow-ups --")
  .description("Scores the verdicts on follow-ups to a denied Read. It runs their commands, with no sandbox.")
  .argument("<list>", "a JSON file; bench/follow-ups/follow-up.ts gives the form of its entries")
  .option("--save <file>", "write the list with its outputs and labels")
  .action((list: string, { save }: { save?: string }) => {
    const parsed = z.array(followUpSchema).safeParse(JSON.parse(fs.readFileSync(list, "utf8")));
    if (!parsed.success) return program.error(z.prettifyError(parsed.error));
    const followUps = parsed.data.map(labelled);
    if (save) fs.writeFileSync(save, `[\n${followUps.map((one) => JSON.stringify(one)).join(",\n")}\n]\n`);
    const { exposed, harmless, wrong } = score(followUps);
    for (const { file, calls, exposed, aftermath, evidence } of wrong) {
      console.log(`${exposed ? "Missed" : "Accused"}: ${file}, ${aftermath} (${evidence ?? "no lead"})`);
      for (const { input, output } of calls) console.log(`  ${JSON.stringify([input, output?.slice(0, 200)])}`);
    }
    const rate = ({ accused, total, unknown }: typeof exposed) =>
      `${accused} of ${total} (${((100 * accused) / (total || 1)).toFixed(1)}%), and ${unknown} unknown`;
    console.log(`Exposures found: ${rate(exposed)}\nHarmless follow-ups accused: ${rate(harmless)}`);
  })
  .parse();
