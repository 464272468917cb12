import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { problemWith } from "@/lib/server/db/check-postgres";
import { checkEnvironment } from "./check-environment";
import { configuredLocation, describeLocation, rememberLocation } from "./location";

function scratchHome(): string {
  const home = mkdtempSync(path.join(tmpdir(), "hookscope-location-"));
  vi.stubEnv("HOOKSCOPE_HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  return home;
}

function locationWith(databaseUrl: string | undefined) {
  vi.stubEnv("HOOKSCOPE_DATABASE_URL", databaseUrl);
  return configuredLocation();
}

test.each(["hookscope.example.com", "localhost:8443", "https://example.com/hookscope", "https://me@example.com"])(
  "%s is refused as the public address",
  (HOOKSCOPE_PUBLIC_URL) => expect(() => checkEnvironment({ HOOKSCOPE_PUBLIC_URL })).toThrow("must look like"),
);

test.each(["", "https://Hookscope.example.com/", "https://example.com:443", "http://[::1]:4747"])(
  '"%s" is taken as the public address',
  (HOOKSCOPE_PUBLIC_URL) => expect(() => checkEnvironment({ HOOKSCOPE_PUBLIC_URL })).not.toThrow(),
);

test("single sign-on that is half set up names what it lacks", () => {
  const env = { HOOKSCOPE_OIDC_ISSUER: "https://id.example.com", HOOKSCOPE_PUBLIC_URL: "https://example.com" };
  expect(() => checkEnvironment(env)).toThrow("needs HOOKSCOPE_OIDC_CLIENT_ID.");
  expect(() => checkEnvironment({ ...env, HOOKSCOPE_OIDC_CLIENT_ID: "id" })).not.toThrow();
});

test("a Postgres server that will not do is told apart from one that will", () => {
  const fit = { version: 15, encoding: "UTF8", mayCreate: true, schema: "public", user: "app", database: "data" };
  expect(problemWith(fit)).toBeNull();
  expect(problemWith({ ...fit, encoding: "SQL_ASCII" })).toBeNull();
  expect(problemWith({ ...fit, version: 14 })).toContain("15 or later");
  expect(problemWith({ ...fit, encoding: "LATIN1" })).toContain("ENCODING 'UTF8'");
  expect(problemWith({ ...fit, mayCreate: false })).toContain("ALTER DATABASE data OWNER TO app;");
  expect(problemWith({ ...fit, mayCreate: false, schema: "own" })).toContain("ALTER SCHEMA own OWNER TO app;");
  expect(problemWith({ ...fit, mayCreate: null, schema: null })).toContain("CREATE SCHEMA");
});

test("a home remembers its database until a start names another", () => {
  const [home, databaseUrl] = [scratchHome(), "postgresql://me:hunter2@db.example.com/hookscope"];
  rememberLocation(locationWith(databaseUrl));
  expect(locationWith(undefined)).toEqual({ home, databaseUrl });
  expect(statSync(path.join(home, "uses-postgres")).mode & 0o777).toBe(0o600);
  expect(() => locationWith("")).toThrow("Unset HOOKSCOPE_DATABASE_URL");
  rememberLocation(locationWith("embedded"));
  for (const value of [undefined, ""]) expect(locationWith(value)).toEqual({ home, databaseUrl: undefined });
});

test("a home that 0.2.0 served from Postgres asks for the URL", () => {
  writeFileSync(path.join(scratchHome(), "uses-postgres"), "");
  expect(() => locationWith(undefined)).toThrow("Set HOOKSCOPE_DATABASE_URL to its URL");
});

test("a database is named without its password, also when that breaks the address", () => {
  scratchHome();
  const named = (url: string) => describeLocation(locationWith(url));
  expect(named("postgresql://me:hunter2@db:5433/data?password=x")).toBe("the Postgres database db:5433/data");
  expect(named("postgresql://me:hunter2@/data?host=/run")).toBe("the Postgres database localhost/data");
  expect(() => named("postgresql://me:hunter/2@db/data")).toThrow(/^(?!.*hunter).*PGPASSWORD/);
});
