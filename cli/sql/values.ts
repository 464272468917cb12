import pg from "pg";

const {
  BOOL,
  INT2,
  INT4,
  INT8,
  OID,
  FLOAT4,
  FLOAT8,
  NUMERIC,
  JSON: JSON_TEXT,
  JSONB,
  TIMESTAMPTZ,
  TEXT,
  UUID,
  VARCHAR,
  DATE,
} = pg.types.builtins;

const NUMBERS: number[] = [INT2, INT4, INT8, OID, FLOAT4, FLOAT8, NUMERIC];
const TEXT_ARRAY = 1009;
/** By the type of their array. */
const ELEMENT_TYPES: Record<number, number> = {
  199: JSON_TEXT,
  1000: BOOL,
  1005: INT2,
  1007: INT4,
  [TEXT_ARRAY]: TEXT,
  1015: VARCHAR,
  1016: INT8,
  1021: FLOAT4,
  1022: FLOAT8,
  1182: DATE,
  1185: TIMESTAMPTZ,
  1231: NUMERIC,
  2951: UUID,
  3807: JSONB,
};

type Elements = (string | null | Elements)[];
const parseArray: (text: string) => Elements = pg.types.getTypeParser(TEXT_ARRAY as typeof TEXT);

/** NaN and Infinity are not, since JSON has neither. */
export const isNumber = (text: string, type: number) => NUMBERS.includes(type) && /\d$/.test(text);

const UTC_TIME = /^([\d-]{10}) ([\d:]{8})(?:\.(\d+))?\+00$/;

/** Times and booleans as the API writes them, and all else as Postgres does. */
export function toText(text: string, type: number): string {
  if (type === BOOL) return String(text === "t");
  if (type !== TIMESTAMPTZ) return text;
  return text.replace(UTC_TIME, (_, day, time, fraction = "") => `${day}T${time}.${fraction.padEnd(3, "0")}Z`);
}

/** Numbers and JSON are passed on unparsed, so that they keep every digit. */
export function toJson(value: string | null | Elements, type: number): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return `[${value.map((element) => toJson(element, type)).join(",")}]`;
  const elementType = ELEMENT_TYPES[type];
  if (elementType) return toJson(parseArray(value), elementType);
  const isLiteral = type === JSON_TEXT || type === JSONB || type === BOOL || isNumber(value, type);
  return isLiteral ? toText(value, type) : JSON.stringify(toText(value, type));
}
