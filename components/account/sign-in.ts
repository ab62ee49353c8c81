import { signIn } from "next-auth/react";
import { explainRefusal } from "@/lib/access/accounts/refusals";
import { goToDestination } from "./destination";

// Both name `redirectTo`: next-auth would otherwise send it this page's address, fragment and all.

export async function signInWithPassword(
  { email, password }: { email: string; password: string },
  destination?: string,
): Promise<never> {
  const result = await signIn("credentials", {
    email,
    password,
    redirect: false,
    redirectTo: "/",
  }).catch(() => {
    throw new Error(
      "The server did not take the request. If it is running behind a proxy, its operator should set PLANROOM_URL to this address.",
    );
  });
  if (!result.ok || result.error) throw new Error(explainRefusal(result.code ?? ""));
  return goToDestination(destination);
}

/** Comes back through `/login`, which sends the signed-in on to their destination. */
export function signInWithProvider(id: string, redirectTo = "/login"): Promise<void> {
  return signIn(id, { redirectTo });
}
