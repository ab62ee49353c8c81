"use client";

import { type ReactNode, useEffect, useState } from "react";
import { onDemand } from "../ui/on-demand";
import { forgetPendingLink, takePendingLink } from "./pending-link";

const ImportOffer = onDemand(async () => (await import("./import-offer")).ImportOffer);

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
  return link && <ImportOffer key={link} link={link} onDismiss={dismiss} />;
}
