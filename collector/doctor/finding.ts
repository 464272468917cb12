/** `fail` means that events are not arriving; `warn`, that something is missing from the record. */
export interface Finding {
  level: "ok" | "warn" | "fail";
  text: string;
}

export const ok = (text: string): Finding => ({ level: "ok", text });
export const warn = (text: string): Finding => ({ level: "warn", text });
export const fail = (text: string): Finding => ({ level: "fail", text });

export const REINSTALL = "Run `hookscope install` again.";
