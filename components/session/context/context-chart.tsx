import { TimeChart } from "@/components/charts/time-chart";
import { CONTEXT_LAYERS, LAYER_OF } from "@/lib/display/cost/context";
import { formatExact } from "@/lib/display/format";
import type { ContextHistory } from "@/lib/model/api/context";
import { CONTEXT_KINDS } from "@/lib/model/context";

const SERIES = Object.entries(CONTEXT_LAYERS).map(([key, layer]) => ({ key, ...layer }));
const BY_REQUEST = { tick: formatExact, title: (number: number) => `Request ${formatExact(number)}` };

interface Props {
  requests: ContextHistory["requests"];
  onSelect(spanId: string | null): void;
}

export function ContextChart({ requests, onSelect }: Props) {
  const points = requests.map(({ number, kinds }) => {
    const values: Record<string, number> = {};
    for (const kind of CONTEXT_KINDS) values[LAYER_OF[kind]] = (values[LAYER_OF[kind]] ?? 0) + (kinds[kind] ?? 0);
    return { atMs: number, values };
  });
  return (
    <TimeChart
      label="Tokens in the context, by request"
      className="h-44"
      series={SERIES.filter(({ key }) => points.some(({ values }) => values[key]))}
      points={points}
      unit={BY_REQUEST}
      onSelect={({ atMs }) => onSelect(requests.find(({ number }) => number === atMs)?.spanId ?? null)}
    />
  );
}
