import clsx from "clsx";

/** Holds the place of something that is loading. Size it with a class such as `h-56`. It pulses only on a long wait. */
export function Skeleton({ className }: { className?: string }) {
  return <div aria-hidden className={clsx("animate-pulse rounded-sm bg-subtle [animation-delay:1s]", className)} />;
}

const WIDTHS = ["w-11/12", "w-8/12", "w-10/12", "w-7/12"];

export function SkeletonRows({ rows = 5 }: { rows?: number }) {
  return (
    <div className="flex flex-col gap-4 px-4 py-2">
      {[...Array(rows).keys()].map((row) => (
        <Skeleton key={row} className={clsx("h-4", WIDTHS[row % WIDTHS.length])} />
      ))}
    </div>
  );
}
