"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CardPage } from "@/components/ui/card-page";

export default function ErrorPage(): ReactNode {
  return (
    <CardPage
      title="This page could not be shown"
      description="Your notes and drafts are kept in this browser. If it happens again, the server’s log has the cause."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </CardPage>
  );
}
