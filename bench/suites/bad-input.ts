import { badRequests } from "@/e2e/faults/bad-requests";
import { megabytes, ms, type Row } from "../support/report";
import type { Subject } from "../support/subject";
import { medianMs } from "../support/timing";
import { peakBytesWithChildren } from "../support/usage";
import { nodeStart } from "../support/yardsticks";

export async function* badInputSuite(subject: Subject): AsyncGenerator<Row> {
  const { oversized, gzipBomb, deepNesting, flood } = badRequests(subject, subject.token);
  const sends = {
    "a body of 64 MiB": oversized,
    "a gzip bomb of 4 GiB": gzipBomb,
    "a million levels of nesting": deepNesting,
    "40 bodies of 32 MiB at once": flood,
  };
  const { wall } = await nodeStart();
  for (const [name, send] of Object.entries<() => Promise<unknown>>(sends))
    yield { measure: `Refusing ${name}`, figure: ms(await medianMs(3, send)), yardstick: wall };
  yield { measure: "Peak memory after all that", figure: megabytes(peakBytesWithChildren(subject.process?.pid)) };
}
