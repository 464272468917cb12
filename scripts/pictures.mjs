// npm run pictures: takes the manual's pictures from the demo, after installing and building what is not current.
import { runProgram } from "./checkout.mjs";

await runProgram("e2e/pictures.ts", "pictures");
