import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { callServer, SendError } from "./http";
import { adviceFor } from "./retry";

test("advises to start the local server only if it is not running", async () => {
  const silent = createServer(() => {}).listen(0, "127.0.0.1");
  onTestFinished(() => void silent.close());
  await once(silent, "listening");
  const connection = { url: `http://127.0.0.1:${silent.address().port}`, token: "token" };
  const adviceOn = (to) => callServer(to, { path: "/", timeoutMs: 50 }).catch((error) => adviceFor(error, true));

  expect(await adviceOn(null)).toContain("hookscope start");
  expect(await adviceOn(connection)).toContain("database");
  expect(adviceFor(new SendError("answered 503", 503, 0, "database_unavailable"), true)).toContain("database");
});
