import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./spinner";

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:opacity-90",
  secondary: "border border-line-strong/70 bg-surface shadow-card hover:bg-sunken",
  ghost: "text-muted hover:bg-sunken hover:text-ink aria-expanded:bg-sunken",
  danger: "bg-danger text-on-accent hover:opacity-90",
};

const SIZES = {
  small: "h-7 px-2.5 text-[13px] pointer-coarse:h-9",
  medium: "h-8 px-3 text-sm pointer-coarse:h-10",
  large: "h-10 px-4 text-sm",
  icon: "size-7 pointer-coarse:size-9",
};

/** For a link that should look like a button. */
export function buttonClass(
  variant: keyof typeof VARIANTS,
  size: keyof typeof SIZES = "medium",
): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
  );
}

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  /** Shows progress, and takes no second click. */
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = "secondary", size, icon: Icon, busy, className, children, ...rest } = props;
  return (
    <button
      type="button"
      {...rest}
      disabled={rest.disabled || busy}
      className={clsx(buttonClass(variant, size), className)}
    >
      {busy ? <Spinner /> : Icon && <Icon size={15} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, ...rest }: IconButtonProps): ReactNode {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return <Button variant="ghost" size="icon" aria-label={label} title={title} {...rest} />;
}
