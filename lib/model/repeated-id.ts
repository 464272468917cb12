// Some gateways give several responses or tool calls one id. A span's id is unique, so later ones get a number.

/** `call_0` for the first use of that id in a session, then `call_0~2` and so on. */
export const numberedId = (id: string, use: number): string => (use > 1 ? `${id}~${use}` : id);

/** The id as Claude Code reported it. */
export const reportedId = (id: string): string => id.replace(/~\d{1,9}$/, "");
