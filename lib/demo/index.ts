export { type DemoOptions, generateDemo, generateLiveSession, generateMonthBefore } from "./generate";
export { limitRecordsOf } from "./plan-limits";
export { Random } from "./random";
export { MOVE, PEOPLE, peopleOf, VIEWER } from "./team/people";
export { UPLOAD_GUARD } from "./team/settings";
export type { DemoSession, Person } from "./types";
