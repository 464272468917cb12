import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link } from "./link";

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:bg-accent/90",
  secondary:
    "border bg-card hover:bg-subtle aria-pressed:border-accent/40 aria-pressed:bg-accent/8 aria-pressed:text-accent",
  ghost: "text-muted hover:bg-subtle hover:text-text aria-pressed:bg-subtle aria-pressed:text-text",
  danger: "border border-failed/40 bg-card text-failed hover:bg-failed/8",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: "sm" | "md";
  icon?: LucideIcon;
}

const BASE =
  "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors disabled:pointer-events-none disabled:opacity-50";

/** For an element that must look like a button, such as a download link. */
export function buttonClass({ variant = "secondary", size = "md" }: ButtonLook = {}): string {
  return clsx(BASE, VARIANTS[variant], size === "sm" ? "h-6 px-2 text-xs" : "h-8 px-2.5");
}

export function Button({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonLook & ComponentProps<"button">) {
  return (
    <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonLook & ComponentProps<typeof Link>) {
  return (
    <Link className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Link>
  );
}

type IconButtonProps = ButtonLook & { icon: LucideIcon; label: string } & ComponentProps<"button">;

export function IconButton({ variant = "ghost", size, icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], size === "sm" ? "size-6" : "size-8", className)}
      {...rest}
    >
      <Icon className={size === "sm" ? "size-3.5" : "size-4"} />
    </button>
  );
}
