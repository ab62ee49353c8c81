import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ShortLinkArrival } from "@/components/interchange/short-link-arrival";

export const metadata: Metadata = { title: "Share link · Planroom" };

export default function ShortLinkPage(): ReactNode {
  return (
    <main>
      <ShortLinkArrival />
    </main>
  );
}
