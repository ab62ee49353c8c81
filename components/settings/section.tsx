import type { ReactNode } from "react";
import { ErrorNotice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import type { Query } from "../ui/use-query";

interface SectionProps {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, children }: SectionProps): ReactNode {
  return (
    <section className="flex flex-col gap-4 py-7 first:pt-0">
      <div>
        <h2 className="text-base font-semibold wrap-anywhere">{title}</h2>
        {description && <p className="mt-1 text-muted">{description}</p>}
      </div>
      {children}
    </section>
  );
}

export function Loaded<Data>(props: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error } = props.query;
  if (error) return <ErrorNotice error={error} />;
  return data ? props.children(data) : <Loading />;
}
