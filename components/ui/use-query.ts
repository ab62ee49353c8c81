import { useCallback, useEffect, useState } from "react";
import { api, type InputOf, type OutputOf, type RouteName } from "@/lib/api/client";
import { messageOf } from "@/lib/model/problem";

export interface Query<Data> {
  /** The latest answer. It stays while the next one is on its way. */
  data: Data | undefined;
  error: string | undefined;
  /** `data` does not yet answer the current input. */
  loading: boolean;
  reload: () => void;
}

/** Calls a route when the component mounts, and again whenever `input` changes. */
export function useQuery<Name extends RouteName>(
  name: Name,
  input: InputOf<Name>,
): Query<OutputOf<Name>> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ to?: string; data?: OutputOf<Name>; error?: string }>({});
  const json = JSON.stringify(input);
  const question = `${attempt} ${name} ${json}`;

  useEffect(() => {
    const aborter = new AbortController();
    const { signal } = aborter;
    api(name, JSON.parse(json) as InputOf<Name>, { signal }).then(
      (data) => signal.aborted || setAnswer({ to: question, data }),
      (error: unknown) => signal.aborted || setAnswer({ to: question, error: messageOf(error) }),
    );
    return () => aborter.abort();
  }, [name, json, question]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return { data: answer.data, error: answer.error, loading: answer.to !== question, reload };
}
