import { sessionRecords } from "./builders";

export const { hook } = sessionRecords("long");

/** Two records, ten seconds after the turn before. */
export const turn = (number: number, id = `prompt-${number}`) => [
  hook(10 * number, "UserPromptSubmit", { prompt_id: id, prompt: "Go on." }),
  hook(10 * number + 1, "Stop", { prompt_id: id }),
];

export const turns = (from: number, count: number) => Array.from({ length: count }, (_, n) => turn(from + n)).flat();
