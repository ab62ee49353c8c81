"use client";

import { type ReactNode, useEffect } from "react";
import { Loading } from "../ui/spinner";
import { keepPendingLink } from "./pending-link";

/** Only the browser has the link's key, so it hands the whole link on to the home page. */
export function ShortLinkArrival(): ReactNode {
  useEffect(() => {
    keepPendingLink(location.pathname + location.hash);
    location.replace("/");
  }, []);
  return <Loading>Opening the link…</Loading>;
}
