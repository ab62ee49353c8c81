import type { ReactNode } from "react";

export function TextLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a href={href} className="self-start rounded-sm text-accent underline underline-offset-2">
      {children}
    </a>
  );
}
