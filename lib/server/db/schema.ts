import type { JsonValue } from "@prisma/client/runtime/client";
import type { Role, Scope } from "@/lib/model/api/accounts";
import type { Alert } from "@/lib/model/api/alerts";
import type { BlockGrouping } from "@/lib/model/block";
import type { FailedMcpServer, NotLoaded } from "@/lib/model/inventory";
import type { LimitWindow } from "@/lib/model/plan-limits";
import type { Source } from "@/lib/model/record";
import type {
  ApprovalRow,
  BlockRow,
  ContextBucketRow,
  GitOperationRow,
  HookRunRow,
  RequestRow,
  SnapshotRow,
  SwitchRow,
  ToolCallRow,
} from "@/lib/model/rows";
import type { MembershipSource } from "@/lib/model/team";
import type { ProjectionState } from "../projection/projection-state";
import type * as models from "./generated/client";

/** A value as `query` gives it. */
type Read<Value> = Value extends bigint ? number : Value extends Uint8Array ? Buffer : Value;

/** `Holds` says what a String or Json column holds, which the schema cannot. It may only narrow a String. */
type Table<
  Model,
  Holds extends { [Field in keyof Holds]: Field extends keyof Model ? Allowed<Model[Field]> : never },
> = {
  [Field in keyof Model]: Field extends keyof Holds
    ? Exclude<Holds[Field], undefined> | NullIn<Model[Field], Pick<Holds, Field>>
    : JsonValue extends Model[Field]
      ? unknown
      : Read<Model[Field]>;
};
type Allowed<Value> = JsonValue extends Value ? unknown : Value | undefined;
/** Prisma's type for Json always includes null, so there an optional field stands for it. */
type NullIn<Value, Held> = JsonValue extends Value ? (object extends Held ? null : never) : Extract<Value, null>;
type Plain<Model> = Table<Model, object>;

interface SessionInventory {
  hooksNotLoaded?: NotLoaded[];
  hooksEverNotLoaded?: NotLoaded[];
  failedMcpServers?: FailedMcpServer[];
}

/** Prisma has no type for a list that holds nulls, or is null. */
type PartLists = Pick<ContextBucketRow, "kinds" | "names" | "labels" | "items" | "tokens"> & { nanos: number[] | null };

/** The Prisma model of each table that SQL reads or writes with types. */
interface Tables {
  alerts: Table<models.Alert, Pick<Alert, "kind" | "delivery">>;
  approvals: Table<models.Approval, Pick<ApprovalRow, "target" | "outcome" | "askedBy">>;
  audit_entries: Plain<models.AuditEntry>;
  blocks: Table<models.Block, Pick<BlockRow, "kind" | "by" | "candidates" | "aftermath" | "leads" | "evidence">>;
  chunks: Plain<models.Chunk>;
  collectors: Plain<models.Collector>;
  context_buckets: Omit<Table<models.ContextBucket, Pick<ContextBucketRow, "shares">>, keyof PartLists> & PartLists;
  expected_blocks: Plain<models.ExpectedBlock>;
  expected_groups: Table<models.ExpectedGroup, { grouping: BlockGrouping }>;
  faults: Plain<models.Fault>;
  git_operations: Table<models.GitOperation, Pick<GitOperationRow, "kind" | "action">>;
  hook_runs: Table<models.HookRun, Pick<HookRunRow, "outcome" | "answer">>;
  leases: Plain<models.Lease>;
  limit_hits: Plain<models.LimitHit>;
  limit_readings: Table<models.LimitReading, { windowName: LimitWindow }>;
  payload_groups: Plain<models.PayloadGroup>;
  pending: Plain<models.Pending>;
  people: Table<models.Person, { role: Role | "reported" }>;
  records: Plain<models.Record>;
  requests: Table<models.Request, Pick<RequestRow, "thread" | "cause" | "ttl" | "caveat">>;
  search_segments: Plain<models.SearchSegment>;
  segments: Plain<models.Segment>;
  session_owners: Plain<models.SessionOwner>;
  sessions: Table<models.Session, { sources: Source[]; projectionState: ProjectionState } & SessionInventory>;
  settings: Plain<models.Setting>;
  sign_in_attempts: Plain<models.SignInAttempt>;
  snapshots: Table<models.Snapshot, Pick<SnapshotRow, "settings">>;
  switches: Table<models.Switch, Pick<SwitchRow, "kind" | "outcome" | "blockedBy" | "ttl">>;
  team_memberships: Table<models.TeamMembership, { source: MembershipSource }>;
  tokens: Table<models.Token, { scope: Scope }>;
  tool_calls: Table<models.ToolCall, Pick<ToolCallRow, "status" | "blockedBy" | "target" | "edit">>;
  transcript_ids: Plain<models.TranscriptId>;
  usage_buckets: Table<models.UsageBucket, Pick<RequestRow, "cause" | "ttl">>;
  verdicts: Table<models.Verdict, { verdict: object }>;
}

export type TableName = keyof Tables;

/** A stored row. Its fields are the columns in camel case. */
export type Row<Name extends TableName> = Tables[Name];

type Written<Stored> = {
  [Field in keyof Stored]: Stored[Field] | (Field extends "at" | `${string}At` ? number : never);
};
type Nullable<Stored> = {
  [Field in keyof Stored]: unknown extends Stored[Field] ? never : null extends Stored[Field] ? Field : never;
}[keyof Stored];

/** A row to insert. What may be null may be left out, and a time named `at` or `…At` may be in epoch milliseconds. */
export type NewRow<Name extends TableName> = Name extends unknown
  ? Omit<Written<Row<Name>>, Nullable<Row<Name>>> & Partial<Written<Row<Name>>>
  : never;

const knownColumns = new Map<string, string>();

/** A test holds the schema to this rule. */
export function columnOf(field: string): string {
  const known = knownColumns.get(field);
  if (known) return known;
  const column = field.replace(/[A-Z]|(?<=[a-z])\d/g, (start) => `_${start.toLowerCase()}`);
  knownColumns.set(field, column);
  return column;
}
