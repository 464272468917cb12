import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { get_dmmf } from "@prisma/prisma-schema-wasm";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { testDb } from "@/lib/server/testing";

const folder = path.join(import.meta.dirname, "schema");
const prismaSchema = readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]);
const { models, indexes } = JSON.parse(get_dmmf(JSON.stringify({ prismaSchema }))).datamodel;
const db = await testDb();

const SQL_TYPES = {
  String: "text",
  Int: "int4",
  BigInt: "int8",
  Float: "float8",
  Boolean: "bool",
  Bytes: "bytea",
  Json: "jsonb",
  DateTime: "timestamp",
  SmallInt: "int2",
};

const nameOf = (item) => item.dbName ?? item.name;
const lines = (rows) => rows.map((row) => row.line).sort();

function describeField(model, field) {
  const declared = field.nativeType?.[0] ?? field.type;
  const type = SQL_TYPES[declared] ?? declared.toLowerCase();
  // Prisma cannot say whether a list may be null.
  return `${nameOf(model)}.${nameOf(field)} ${field.isList ? `_${type}` : `${type}${field.isRequired ? "" : "?"}`}`;
}

function describeIndex(index) {
  const model = models.find(({ name }) => name === index.model);
  const columns = index.fields.map(({ name }) => nameOf(model.fields.find((field) => field.name === name)));
  return `${nameOf(model)} ${index.type} ${columns.join(",")}`;
}

test("the migrations create the columns that the Prisma schema declares", async () => {
  const created = await db.query(sql`
    SELECT table_name || '.' || column_name || ' ' || udt_name
      || CASE WHEN is_nullable = 'YES' AND data_type <> 'ARRAY' THEN '?' ELSE '' END AS line
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND table_name <> '_prisma_migrations'`);
  const declared = models.flatMap((model) =>
    model.fields.filter((field) => field.kind !== "object").map((field) => describeField(model, field)),
  );
  expect(lines(created)).toEqual(declared.sort());
});

test("and its keys and indexes, apart from partial and expression indexes", async () => {
  const created = await db.query(sql`
    SELECT relname || CASE WHEN indisprimary THEN ' id ' WHEN indisunique THEN ' unique ' ELSE ' normal ' END
      || (SELECT string_agg(attname, ',' ORDER BY place) FROM unnest(indkey) WITH ORDINALITY AS key (attnum, place)
          JOIN pg_attribute USING (attnum) WHERE attrelid = indrelid AND place <= indnkeyatts) AS line
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
    WHERE relnamespace = 'public'::regnamespace AND relname <> '_prisma_migrations'
      AND indpred IS NULL AND indexprs IS NULL`);
  expect(lines(created)).toEqual(indexes.map(describeIndex).sort());
});

test("a column is its field in snake case, as `columns` and `insertRows` assume", () => {
  // better-auth chooses these models' fields, and only Prisma reads them.
  const ours = models.filter(({ name }) => !["BrowserSession", "Credential"].includes(name));
  const fields = ours.flatMap((model) => model.fields.filter((field) => field.kind !== "object"));
  expect(fields.map(({ name }) => columnOf(name))).toEqual(fields.map(nameOf));
});
