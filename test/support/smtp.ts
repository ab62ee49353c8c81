import { once } from "node:events";
import type { AddressInfo } from "node:net";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { buffer } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

/** A real SMTP server on loopback, which `SMTP_URL` names until the test ends. */
export async function startMailbox() {
  const mailbox = { messages: [], refusing: false };
  const smtp = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    async onData(stream, _session, done) {
      const message = await PostalMime.parse(await buffer(stream));
      if (mailbox.refusing) return done(new Error("Try again later"));
      mailbox.messages.push(message);
      done();
    },
  });
  const server = smtp.listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("SMTP_URL", `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`);
  vi.stubEnv("SMTP_FROM", "planroom@example.com");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return mailbox;
}
