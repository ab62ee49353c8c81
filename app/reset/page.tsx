import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ResetForm } from "@/components/account/entry-forms";
import { CardPage } from "@/components/ui/card-page";

export const metadata: Metadata = { title: "Choose a password" };

export default function ResetPage(): ReactNode {
  return (
    <CardPage title="Choose a password" description="This signs you out on every other device.">
      <ResetForm />
    </CardPage>
  );
}
