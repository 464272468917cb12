export { audit } from "./audit";
export { loadCapturePolicy } from "./capture-policy";
export { mayRead, mayReadUnshared, requireContent } from "./content";
export { issueToken } from "./issue-token";
export { createLink } from "./links";
export { ensureLocalOwner, ensureLocalToken, LOCAL_OWNER_ID } from "./local-owner";
export { memberNamedBy, reportedSender } from "./people";
export { createToken } from "./tokens";
export type { Sender, Viewer } from "./viewer";
