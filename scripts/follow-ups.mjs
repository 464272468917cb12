// npm run follow-ups -- LIST: scores the verdicts on a list of follow-ups to a denied Read.
import { ensureInstalled, runProgram } from "./checkout.mjs";

await runProgram("bench/follow-ups/main.ts", "follow-ups", ensureInstalled);
