import { useMemo } from "react";
import { LoadMore } from "@/components/table/load-more";
import { CodeBlock } from "@/components/ui/code-block";
import { QueryState } from "@/components/ui/query-state";
import { useCursorList } from "@/lib/client/use-api";
import { formatClock } from "@/lib/display/format";
import type { RawRecord } from "@/lib/model/api/timeline";
import { Disclosure } from "../disclosure";

function Payload({ payload }: RawRecord) {
  return <CodeBlock text={useMemo(() => JSON.stringify(payload, null, 2), [payload])} label="record" />;
}

export function RawRecords({ count, ...span }: { id: string; spanId: string; at: number; count: number }) {
  const query = useCursorList("/api/v1/sessions/{id}/spans/{spanId}/records", span, { live: false, version: count });
  return (
    <QueryState query={query} className="pl-4.5">
      {(records) => (
        <>
          {records.map((record) => (
            <Disclosure
              key={record.id}
              label={
                <>
                  <span className="truncate text-text">{record.name}</span>
                  <span className="ml-auto font-normal tabular-nums">
                    {record.source}, {formatClock(record.at)}
                  </span>
                </>
              }
            >
              <Payload {...record} />
            </Disclosure>
          ))}
          <LoadMore query={query} />
        </>
      )}
    </QueryState>
  );
}
