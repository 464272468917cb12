import type { ReactNode } from "react";

/** Stacks a page's header, filter bar and cards. */
export function Page({ children }: { children: ReactNode }) {
  return <div className="mx-auto flex w-full max-w-360 flex-col gap-3 p-3 md:p-5">{children}</div>;
}

interface Props {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: Props) {
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
      <div className="min-w-0">
        <h1 className="wrap-anywhere font-semibold text-lg leading-8 tracking-tight">{title}</h1>
        {description && <div className="text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
    </header>
  );
}
