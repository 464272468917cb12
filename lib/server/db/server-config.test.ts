import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { selfSigned } from "../testing/certificate";
import { CITUS_WORKERS, createServerDatabase } from "../testing/server-database";
import { migrate, readMigrations } from "./migrate";
import { connectDatabase, openDatabase } from "./open";
import { serverConfig } from "./server-config";
import { sql } from "./sql";

const SERVER_URL = process.env.HOOKSCOPE_TEST_DATABASE_URL;

describe.skipIf(!SERVER_URL || CITUS_WORKERS.length > 0)("on a Postgres server", () => {
  async function newDatabase() {
    const { config, drop } = await createServerDatabase(SERVER_URL);
    onTestFinished(drop);
    return config.connectionString;
  }

  async function using(open, databaseUrl, work) {
    const db = await open({ home: "", databaseUrl });
    return work(db).finally(() => db.close());
  }

  /** Adds a setting through Prisma, in a transaction and out of one, and gives all that SQL then sees. */
  const addSetting = (databaseUrl, key) =>
    using(openDatabase, databaseUrl, async (db) => {
      await db.transaction((tx) => tx.prisma.setting.create({ data: { key, value: {}, updatedAt: new Date() } }));
      expect(await db.prisma.setting.count({ where: { key } })).toBe(1);
      const rows = await db.query(
        sql`SELECT current_schema() || '.' || key AS name FROM settings WHERE length(key) = 1 ORDER BY 1`,
      );
      return rows.map(({ name }) => name);
    });

  test("each schema holds an installation of its own, named by ?schema= or by search_path", async () => {
    const url = await newDatabase();
    expect(await addSetting(url, "a")).toEqual(["public.a"]);
    expect(await addSetting(`${url}?schema=My%20app`, "b")).toEqual(["My app.b"]);
    const bySearchPath = `${url}?options=-c%20search_path%3Down`;
    await expect(addSetting(bySearchPath, "c")).rejects.toThrow("CREATE SCHEMA");
    await using(connectDatabase, url, (db) => db.query(sql`CREATE SCHEMA own`));
    expect(await addSetting(bySearchPath, "c")).toEqual(["own.c"]);
  });

  test("tables that 0.2.0 put in public, ignoring ?schema=, stay in use", async () => {
    const url = await newDatabase();
    const notice = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => notice.mockRestore());
    const released = readMigrations().filter(({ name }) => name < "0010");
    await using(connectDatabase, url, (db) => migrate(db, released));
    await addSetting(`${url}?schema=app`, "a");
    expect(await addSetting(`${url}?schema=app`, "b")).toEqual(["public.a", "public.b"]);
    expect(notice).toHaveBeenCalledWith(expect.stringContaining("in the schema public"));
  });

  test("a private authority is named as the cause, and sslrootcert mends it", async () => {
    const [url, pem] = [new URL(SERVER_URL), selfSigned("localhost")];
    const upstream = { host: url.hostname, port: Number(url.port || 5432) };
    const front = net.createServer((socket) =>
      socket.once("data", () => {
        socket.write("S");
        const secure = new TLSSocket(socket, { isServer: true, key: pem, cert: pem });
        pipeline(secure, net.connect(upstream), secure, () => {});
      }),
    );
    await once(front.listen(0, "localhost"), "listening");
    const folder = mkdtempSync(path.join(tmpdir(), "hookscope-ca-"));
    onTestFinished(() => {
      front.close();
      rmSync(folder, { recursive: true });
    });
    url.host = `localhost:${front.address().port}`;
    await expect(serverConfig(`${url}?sslmode=require`)).rejects.toThrow(/private authority.*sslrootcert/);
    const withRoot = `${url}?sslmode=require&sslrootcert=${folder}/ca.pem`;
    await expect(serverConfig(withRoot)).rejects.toThrow("Check the files that sslrootcert");
    writeFileSync(path.join(folder, "ca.pem"), pem);
    expect(await serverConfig(withRoot)).toMatchObject({ schema: "public" });
  });

  test.each([
    [{ password: "wrong" }, "Check the user and the password"],
    [{ pathname: "/absent" }, "Check the database's name"],
  ])("%o gets its own advice", async (change, advice) => {
    await expect(serverConfig(Object.assign(new URL(SERVER_URL), change).href)).rejects.toThrow(advice);
  });
});
