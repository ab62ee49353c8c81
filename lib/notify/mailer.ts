import { createTransport } from "nodemailer";
import { publicUrl } from "@/lib/runtime/address";
import { config } from "@/lib/runtime/config";

export interface Mail {
  to: string;
  subject: string;
  /** Plain text only, so nothing that people wrote can become markup. */
  text: string;
  /** Where to opt out. */
  unsubscribe?: string;
}

export function canSendMail(): boolean {
  return config().SMTP_URL !== undefined;
}

export async function sendMail({ to, unsubscribe, ...mail }: Mail): Promise<void> {
  const url = new URL(config().SMTP_URL!);
  // The defaults are minutes, which would outlast a retry's claim and hold up a shutdown.
  for (const limit of ["connectionTimeout", "greetingTimeout", "socketTimeout"])
    if (!url.searchParams.has(limit)) url.searchParams.set(limit, "10000");
  await createTransport(url.href).sendMail({
    ...mail,
    from: config().SMTP_FROM ?? `Planroom <planroom@${new URL(publicUrl()).hostname}>`,
    to: { name: "", address: to },
    headers: { "Auto-Submitted": "auto-generated" },
    list: unsubscribe ? { unsubscribe } : undefined,
  });
}
