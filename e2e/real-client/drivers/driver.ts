import type { Step } from "../scenario";
import type { Person, Script } from "../script";

export interface Launch {
  binary: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  script: Script;
  /** A private folder that lasts as long as the scenario. */
  scratchDir: string;
  /** Keeps what the client showed, for a test to look at. */
  log(text: string): void;
}

/** One way to operate the client. */
export interface Driver {
  /** Absent where nobody is present. */
  person?: Person;
  /** Returns when the step and all that it set off are over. */
  play(step: Step): Promise<void>;
  /** Lets the client exit by itself. */
  finish(): Promise<void>;
  /** Ends whatever still runs. */
  kill(): unknown;
}
