export { audit } from "./audit";
export { loadCapturePolicy } from "./collectors/capture-policy";
export { mayRead, mayReadUnshared, readsAll, requireContent } from "./content";
export { ensureLocalOwner, ensureLocalToken, LOCAL_OWNER_ID } from "./people/local-owner";
export { memberNamedBy, reportedSender } from "./people/people";
export { createLink } from "./sign-in/links";
export { issueToken } from "./tokens/issue-token";
export { createToken } from "./tokens/tokens";
export type { Sender, Viewer } from "./viewer";
