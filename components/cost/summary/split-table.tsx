import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Money } from "@/components/ui/money";
import { useFilters } from "@/lib/client/use-filters";
import { changeOf, SPLIT_WORDS, type SplitLine, sumLines } from "@/lib/display/cost/splits";
import { formatPercent, formatUsdChange, sentenceCase } from "@/lib/display/format";
import type { Split } from "@/lib/model/cost";

const TINT = "linear-gradient(color-mix(in srgb, var(--color-accent) 12%, transparent) 0 0)";

const FIGURES = {
  Cost: ({ costUsd, incomplete }) => <Money usd={costUsd} incomplete={incomplete} />,
  Share: ({ costUsd }, total) => formatPercent(costUsd !== null && total.costUsd ? costUsd / total.costUsd : null),
  "On subscriptions": ({ subscriptionUsd }) => <Money usd={subscriptionUsd} />,
  Before: ({ previousUsd }) => <Money usd={previousUsd} />,
  Change: (line) => formatUsdChange(changeOf(line)),
} satisfies Record<string, (line: SplitLine, total: SplitLine) => ReactNode>;
export type Figure = keyof typeof FIGURES;

/** In a narrow card, only the cost and its change are left. */
const figureClass = (figure: Figure) =>
  clsx("whitespace-nowrap pl-3 text-right tabular-nums", figure !== "Cost" && figure !== "Change" && "@max-sm:hidden");

interface Props {
  label: string;
  split: Split;
  lines: SplitLine[];
  /** The first is the one that the lines are ranked by. */
  figures: Figure[];
}

/** Lines and their total. It is denser than other tables, so that a summary fits one sheet. */
export function SplitTable({ label, split, lines, figures }: Props) {
  const { hrefWith } = useFilters();
  const total = sumLines("Total", lines);
  const largest = Math.max(...lines.map(({ costUsd, value }) => (value && costUsd) || 0));
  // A background, as a positioned bar would put a PDF's labels after its figures for those who copy or hear them.
  const tintOf = ({ costUsd, value }: SplitLine) =>
    figures[0] === "Cost" && value && costUsd
      ? { background: `${TINT} 0 / ${(100 * costUsd) / largest}% calc(100% - 4px) no-repeat` }
      : undefined;
  return (
    <table aria-label={label} className="w-full">
      <thead className="text-muted text-xs">
        <tr className="h-6">
          <th scope="col" className="pl-1.5 text-left font-medium">
            {sentenceCase(SPLIT_WORDS[split].one)}
          </th>
          {figures.map((figure) => (
            <th key={figure} scope="col" className={clsx(figureClass(figure), "font-medium")}>
              {figure}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...lines, total].map((line) => (
          <tr
            key={line.value ?? `:${line.label}`}
            className={clsx("h-7 print:h-5.5", line === total && "break-before-avoid border-t font-semibold")}
          >
            <th
              scope="row"
              title={line.label}
              style={tintOf(line)}
              className="wrap-anywhere w-full max-w-0 truncate pl-1.5 text-left [font-weight:inherit] print:whitespace-normal"
            >
              {line.value ? (
                <Link
                  href={hrefWith("/cost/breakdown", { [split === "user" ? "person" : split]: line.value })}
                  className="hover:underline"
                >
                  {line.label}
                </Link>
              ) : (
                line.label
              )}
            </th>
            {figures.map((figure) => (
              <td key={figure} className={clsx(figureClass(figure), figure !== figures[0] && "text-muted")}>
                {FIGURES[figure](line, total)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
