// npm run bench [-- FLAGS]: the benchmark, after installing and building what is not current.
import { runProgram } from "./checkout.mjs";

await runProgram("bench/main.ts", "bench");
