export { type DemoOptions, generateDemo, generateLiveSession } from "./generate";
export { Random } from "./random";
export { PEOPLE } from "./team/people";
export type { DemoSession, Person } from "./types";
