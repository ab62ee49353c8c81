"use client";

import { type ReactNode, useEffect } from "react";
import { takePendingLink } from "../interchange/pending-link";
import { TextField } from "../ui/field";
import { Loading } from "../ui/spinner";
import { goToDestination, rememberDestination } from "./destination";
import { EmailField } from "./fields";
import { Form } from "./form";
import { signInWithPassword } from "./sign-in";

/** A browser keeps the fragment across the redirect to this page. On `/` it is a share link. */
function wanted(next: string): string {
  return next === "/" ? (takePendingLink() ?? next) : next + location.hash;
}

export function LoginForm({ next, error }: { next: string; error?: string }): ReactNode {
  useEffect(() => {
    const remember = (): void => rememberDestination(wanted(next));
    remember();
    addEventListener("hashchange", remember);
    return () => removeEventListener("hashchange", remember);
  }, [next]);

  return (
    <Form<"email" | "password">
      layout="page"
      submitLabel="Sign in"
      initialError={error}
      onSubmit={(fields) => signInWithPassword(fields, wanted(next))}
    >
      <EmailField />
      <TextField
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
      />
    </Form>
  );
}

/** For someone who is signed in already. Only the browser knows all of where they were going. */
export function Onward({ next }: { next: string }): ReactNode {
  useEffect(() => void goToDestination(wanted(next)), [next]);
  return <Loading>Signing you in…</Loading>;
}
