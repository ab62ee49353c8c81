import { useState } from "react";
import { messageOf } from "@/lib/model/problem";

export interface Action<Args extends unknown[]> {
  /** Never rejects: a failure becomes `error`. */
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: string | undefined;
}

export function useAction<Args extends unknown[]>(
  perform: (...args: Args) => Promise<unknown>,
): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  async function run(...args: Args): Promise<void> {
    setState({ busy: true });
    try {
      await perform(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { run, busy: state.busy, error: state.error };
}
