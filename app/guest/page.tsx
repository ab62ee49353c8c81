import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GuestEntry } from "@/components/account/guest-entry";

export const metadata: Metadata = { title: "Guest link" };

export default function GuestPage(): ReactNode {
  return <GuestEntry />;
}
