"use client";

import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code-block";
import { Facts } from "@/components/ui/facts";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { formatBytes, formatDate, formatExact } from "@/lib/display/format";

const DATABASES = { embedded: "Embedded Postgres", postgres: "Postgres server" };

export function StorageCard() {
  const { isOwner } = useMe();
  const storage = useApi("/api/v1/storage", {}, { live: false, enabled: isOwner });
  if (!isOwner) return null;
  return (
    <Card
      title="Storage"
      footer={
        <>
          Back up with <Code>hookscope backup</Code> on the server. Delete a session from its page, and a person under
          People.
        </>
      }
    >
      <QueryState query={storage}>
        {({ database, bytes, sessions, oldestAt }) => (
          <Facts
            of={{
              Database: DATABASES[database],
              Size: formatBytes(bytes),
              Sessions: formatExact(sessions),
              Oldest: oldestAt && formatDate(oldestAt),
            }}
          />
        )}
      </QueryState>
    </Card>
  );
}
