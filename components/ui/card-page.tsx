import type { ReactNode } from "react";
import { Logo } from "./logo";

interface CardPageProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** A page with one small job, such as signing in. */
export function CardPage({ title, description, children }: CardPageProps): ReactNode {
  return (
    <main className="mx-auto flex max-w-sm flex-col gap-5 px-5 pt-[14vh] pb-12">
      <Logo size={36} />
      <div>
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <p className="mt-1.5 text-muted">{description}</p>}
      </div>
      {children}
    </main>
  );
}
