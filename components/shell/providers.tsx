"use client";

import { TooltipProvider } from "@radix-ui/react-tooltip";
import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { isRetryable } from "@/lib/client/http";
import { refetchWhenServerAnswers } from "@/lib/client/recover";

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError: (error) => isRetryable(error) && recover() }),
    defaultOptions: {
      // The server is often on this machine, so being offline must not pause requests.
      queries: {
        networkMode: "always",
        staleTime: 5000,
        // Live updates catch up when a tab is shown again, unless they are paused.
        refetchOnWindowFocus: false,
        retry: (failures, error) => failures < 1 && isRetryable(error),
      },
      mutations: { networkMode: "always" },
    },
  });
  const recover = refetchWhenServerAnswers(client);
  return client;
}

export function Providers({ children }: { children: ReactNode }) {
  const [client] = useState(createQueryClient);
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>
        <TooltipProvider delayDuration={0} disableHoverableContent>
          {children}
        </TooltipProvider>
      </NuqsAdapter>
    </QueryClientProvider>
  );
}
