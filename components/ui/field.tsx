import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

// 16 px on touch screens, below which iOS zooms in on focus.
const CONTROL =
  "min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink focus-visible:-outline-offset-1 disabled:opacity-60 pointer-coarse:text-base";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input {...props} className={clsx(CONTROL, "h-9 w-full", className)} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea {...props} className={clsx(CONTROL, "block w-full py-2", className)} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select {...props} className={clsx(CONTROL, "h-9", className)} />;
}

export function Checkbox({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex items-start gap-2">
      <input type="checkbox" {...props} className="mt-0.5 size-4 shrink-0 accent-accent" />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Spread the argument onto the control. */
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Omit<FieldProps, "children"> & ComponentProps<"input">;

export function TextField({ label, hint, ...props }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Input {...control} {...props} />}
    </Field>
  );
}
