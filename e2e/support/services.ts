import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { packagePath } from "@/lib/server/package-root";
import { selfSigned } from "@/lib/server/testing/certificate";
import { findProgram } from "@/scripts/find-program.mjs";
import { NOBODY } from "./product";

export async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const accepts = (port: number) =>
  new Promise((resolve) => {
    const socket = net.connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });

/** Runs a server unprivileged, in a scratch folder that holds `files`, until the returned function is called. */
async function runService(program: string, args: string[], port: number, files: Record<string, string>) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), `hookscope-${program}-`));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) fs.chownSync(cwd, NOBODY, NOBODY);
  const child = spawn(findProgram(program), args, { cwd, env: {}, stdio: ["ignore", "ignore", "inherit"], ...user });
  await expect.poll(() => accepts(port)).toBe(true);
  return async () => {
    if (child.kill("SIGTERM")) await once(child, "exit");
    fs.rmSync(cwd, { recursive: true });
  };
}

/** In transaction mode, with fewer server connections than the app has clients. */
export async function startPgBouncer(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const stop = await runService("pgbouncer", ["--quiet", "pgbouncer.ini"], port, {
    users: `"${url.username}" "${decodeURIComponent(url.password)}"`,
    "pgbouncer.ini": [
      "[databases]",
      `* = host=${url.hostname} port=${url.port || 5432}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${port}`,
      "unix_socket_dir =",
      "auth_type = scram-sha-256",
      "auth_file = users",
      "pool_mode = transaction",
      "default_pool_size = 4",
    ].join("\n"),
  });
  url.host = `127.0.0.1:${port}`;
  return { url: url.href, stop };
}

/** deploy/nginx.conf with only its addresses and certificate changed. It answers at https://localhost:PORT. */
export async function startNginx(port: number, upstreamUrl: string) {
  const certificate = selfSigned("localhost");
  const site = fs
    .readFileSync(packagePath("deploy", "nginx.conf"), "utf8")
    .replace("127.0.0.1:4747", new URL(upstreamUrl).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(/\/etc\/ssl\/\S+\.pem/g, "tls.pem");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const stop = await runService("nginx", ["-p", "./", "-c", "nginx.conf", "-e", "stderr"], port, {
    "tls.pem": certificate,
    "nginx.conf": `daemon off; pid pid; events {} http { access_log off; ${folders.join(" ")}\n${site}}`,
  });
  return { certificate, stop };
}
