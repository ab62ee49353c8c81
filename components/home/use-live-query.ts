import { useEffect, useState } from "react";
import { useQuery } from "@/components/ui/use-query";
import type { InputOf, OutputOf, RouteName } from "@/lib/api/client";

export interface LiveQuery<Name extends RouteName> {
  /** The last good answer, and the input that it answers. */
  data: OutputOf<Name>;
  input: InputOf<Name>;
  error: string | undefined;
  reload: () => void;
}

/** Asks again every so often while the page is in view, and at once when it returns to view. */
export function useLiveQuery<Name extends RouteName>(
  name: Name,
  input: InputOf<Name>,
  initial: OutputOf<Name>,
  everyMs: number,
): LiveQuery<Name> {
  const { data, error, loading, reload } = useQuery(name, input);
  const [answer, setAnswer] = useState({ input, data: initial });
  if (!loading && data && data !== answer.data) setAnswer({ input, data });

  useEffect(() => {
    if (loading) return;
    const refresh = (): unknown => document.hidden || reload();
    const timer = setTimeout(refresh, everyMs);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [loading, reload, everyMs]);

  return { ...answer, error, reload };
}
