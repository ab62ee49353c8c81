import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ForgotForm } from "@/components/account/entry-forms";
import { TextLink } from "@/components/account/text-link";
import { CardPage } from "@/components/ui/card-page";
import { canSendMail } from "@/lib/notify/mailer";

export const metadata: Metadata = { title: "Reset your password" };

export default function ForgotPage(): ReactNode {
  return (
    <CardPage title="Reset your password">
      {canSendMail() ? (
        <ForgotForm />
      ) : (
        <p>
          This server sends no e-mail, so ask its operator for a reset link. If you are the
          operator, run <code className="whitespace-nowrap">planroom reset-password</code> with your
          address on the server.
        </p>
      )}
      <TextLink href="/login">Back to signing in</TextLink>
    </CardPage>
  );
}
