"use client";

import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { forgetPendingLink, takePendingLink } from "./pending-link";

const ImportOffer = lazy(async () => ({ default: (await import("./import-offer")).ImportOffer }));

/** Offers to import the share link that the page was opened with. Until then, nothing is sent. */
export function HashImport(): ReactNode {
  const [link, setLink] = useState<string | null>(null);
  useEffect(() => {
    const look = (): void => setLink(takePendingLink());
    look();
    addEventListener("hashchange", look);
    return () => removeEventListener("hashchange", look);
  }, []);

  function dismiss(): void {
    forgetPendingLink();
    setLink(null);
  }
  return <Suspense>{link && <ImportOffer key={link} link={link} onDismiss={dismiss} />}</Suspense>;
}
