import path from "node:path";
import { ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { writeForks } from "../workloads/history";

const FEW = 20;
const MANY = 200;
const COPIED_RESPONSES = 100;

export async function* forksSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  async function cpuMsPerFork(family: number, forks: number): Promise<number> {
    const folder = path.join(subject.home, `family-${family}`);
    writeForks(folder, 10 * seed + family, forks, COPIED_RESPONSES);
    return (await subject.cpuMsFor(() => subject.must("import", folder))) / (forks + 1);
  }

  // The first import warms the server up.
  await cpuMsPerFork(0, FEW);
  const yardstick = { name: `of ${FEW} forks`, ...ms(await cpuMsPerFork(1, FEW)) };
  const forks = Math.ceil(MANY * scale);
  const figure = ms(await cpuMsPerFork(2, forks));
  yield {
    measure: `CPU time for each of ${forks} imported forks of one session`,
    figure,
    yardstick,
    target: { atMost: 2 },
  };
}
