"use client";

import type { ReactNode } from "react";
import type { ProviderName } from "@/lib/access/accounts/providers";
import { Button } from "../ui/button";
import { toastError } from "../ui/toast";
import { signInWithProvider } from "./sign-in";

export function ProviderButtons({ providers }: { providers: ProviderName[] }): ReactNode {
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      {providers.map(({ id, name }) => (
        <Button key={id} size="large" onClick={() => signInWithProvider(id).catch(toastError)}>
          Continue with {name}
        </Button>
      ))}
      <p className="mt-3 flex items-center gap-3 text-xs text-muted before:grow before:border-t before:border-line after:grow after:border-t after:border-line">
        or
      </p>
    </div>
  );
}
