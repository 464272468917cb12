// npm run seeds -- SEEDS: generated scenarios in the real Claude Code, after installing and building what is not current.
import { runProgram } from "./checkout.mjs";

await runProgram("e2e/real-client/generated/main.ts", "seeds");
