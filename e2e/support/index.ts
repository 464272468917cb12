export { expect } from "@playwright/test";
export { hookLinesOf, RECORDINGS, truthOf } from "@/lib/server/testing/recording-files";
export { expectAccessible } from "./accessibility";
export { stayWithin } from "./clock";
export { recordedTest, signIn, test } from "./fixtures";
export { runInstalledHooks } from "./installed-hooks";
export { forgetSignIn, holdBack, newPage, untilLoaded } from "./pages";
export { Product } from "./product";
export { loadRecordings } from "./recordings";
