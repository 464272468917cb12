import { execFileSync } from "node:child_process";

/** A new key and its self-signed certificate for these host names, in one PEM text. */
export function selfSigned(...hosts: [string, ...string[]]): string {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout -".split(" ");
  const names = ["-subj", `/CN=${hosts[0]}`, "-addext", `subjectAltName=${hosts.map((host) => `DNS:${host}`)}`];
  return execFileSync("openssl", [...request, ...names], { encoding: "utf8", stdio: "pipe" });
}
