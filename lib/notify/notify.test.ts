import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { all } from "@prisma/orm-postgres/orm-client";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { startMailbox } from "@/test/support/smtp";
import { deliverWebhooks } from "./deliveries";
import { sendDigest } from "./digests";
import { fanOut } from "./fan-out";
import { startNotifier } from "./worker";

useDatabase();
afterEach(async () => {
  vi.unstubAllEnvs();
  await db().Review.where(all()).deleteAndCount();
  await db().Webhook.where(all()).deleteAndCount();
});

async function startReview(title = "Cache") {
  const team = await createTeam();
  const { id } = await team.owner.api("POST /reviews", { content: "# Plan", title });
  const post = (who, route, input) => who.api(`POST /reviews/:id/${route}`, { id, ...input });
  return {
    ...team,
    id,
    post,
    ask: (who) => post(team.owner, "reviewers", { emails: [who.email] }),
    async note(who, text, mentions = []) {
      const annotations = [{ type: "GLOBAL_COMMENT", text, mentions }];
      return (await post(who, "annotations", { annotations })).annotations[0].id;
    },
    reply: (who, threadId, text) => post(who, "annotations/:threadId/replies", { threadId, text }),
  };
}

async function inboxOf(person) {
  // Twice at once, as two processes would.
  await Promise.all([fanOut(), fanOut()]);
  return (await (await person.browser()).api("GET /inbox")).items.reverse();
}
const headlines = async (person) => (await inboxOf(person)).map(({ headline }) => headline);

describe("the inbox", () => {
  test("tells those concerned of each step, and nobody of their own", async () => {
    const { owner, member, admin, viewer, agent, ask, note, reply, post } = await startReview();
    await ask(member);
    const thread = await note(member, "Why, @Vic?", [viewer.id]);
    await reply(agent, thread, "Because.");
    await post(agent, "versions", { content: "# Plan 2" });
    await post(member, "verdicts", { version: 2, verdict: "approve" });

    expect(await headlines(member)).toEqual([
      "Olga asked you to review",
      "Claude (agent) replied in",
      "Claude (agent) added version 2 of",
    ]);
    expect(await headlines(owner)).toEqual([
      "Claude (agent) added version 2 of",
      "The team approved version 2 of",
    ]);
    expect(await inboxOf(viewer)).toMatchObject([
      {
        headline: "Mina mentioned you in",
        text: "Why, @Vic?",
        path: expect.stringContaining(`?thread=${thread}`),
      },
    ]);
    expect(await inboxOf(admin)).toEqual([]);
  });

  test("marks a guest, and tells an agent's person of replies to it", async () => {
    const { id, owner, agent, note, reply } = await startReview();
    await reply(await addGuest(id, { name: "Ada" }), await note(agent, "Check"), "Done");
    expect(await headlines(owner)).toEqual(["Ada (guest) replied in"]);
  });

  test("shows nothing of a review that its reader may not see, nor erased text", async () => {
    const { id, owner, member, admin, note, post } = await startReview();
    const outsider = (await createTeam()).member;
    const entryId = await note(owner, "key=hunter2", [member.id, outsider.id]);
    expect(await inboxOf(outsider)).toEqual([]);

    await post(admin, "entries/:entryId/erasure", { entryId });
    const items = await inboxOf(member);
    expect(items).toHaveLength(1);
    expect(JSON.stringify(items)).not.toContain("hunter2");
    await owner.api("PUT /reviews/:id/access", { id, restricted: true });
    expect(await inboxOf(member)).toEqual([]);
  });

  test("opening the newest version reads the news of it, but not a mention", async () => {
    const { owner, member, agent, note, post } = await startReview();
    await note(member, "Look", [owner.id]);
    await post(agent, "versions", { content: "# Plan 2" });
    const unread = async () =>
      (await inboxOf(owner)).flatMap((item) => (item.read ? [] : item.reason));
    expect(await unread()).toEqual(["mention", "version"]);
    await post(owner, "seen", { version: 1 });
    expect(await unread()).toEqual(["mention", "version"]);
    await post(owner, "seen", { version: 2 });
    expect(await unread()).toEqual(["mention"]);
  });

  test("marking all as read spares what has arrived since", async () => {
    const { owner, member, note } = await startReview();
    for (const text of ["one", "two", "three"]) await note(owner, text, [member.id]);
    const [, second] = await inboxOf(member);
    await (await member.browser()).api("POST /inbox/:id/read", { id: second.id, andOlder: true });
    expect((await inboxOf(member)).map(({ read }) => read)).toEqual([true, true, false]);
  });
});

describe("e-mail", () => {
  async function sendWhatIsPending() {
    await fanOut();
    await db()
      .Notification.where(({ mailAt }) => mailAt.isNotNull())
      .updateAndCount({ mailAt: new Date(0) });
    while ((await Promise.all([sendDigest(), sendDigest()])).includes(true));
  }

  test("waits, then brings everything in one message with links to the threads", async () => {
    const { messages } = await startMailbox();
    const { id, owner, member, ask, note } = await startReview("캐시 계획");
    await ask(member);
    const thread = await note(owner, "Look\nhere", [member.id]);
    const noted = new Date();
    await fanOut();
    const pending = await db().Notification.all();
    expect(pending.map(({ mailAt }) => mailAt > noted)).toEqual([true, true]);

    await sendWhatIsPending();
    await sendWhatIsPending();
    expect(messages).toMatchObject([
      {
        to: [{ address: member.email }],
        subject: "Olga asked you to review “캐시 계획”, and 1 more",
      },
    ]);
    expect(messages[0].text).toMatch(
      new RegExp(`> Look\n> here\nhttp\\S+/r/${id}\\?thread=${thread}`),
    );
    expect(messages[0].headers.map(({ key }) => key)).toContain("list-unsubscribe");
  });

  test("leaves out those who opted out, and what was read", async () => {
    const { messages } = await startMailbox();
    const { owner, member, admin, viewer, note } = await startReview();
    await (await member.browser()).api("PATCH /profile", { emailNotifications: false });
    await note(owner, "All", [member.id, admin.id, viewer.id]);
    await (await admin.browser()).api("POST /inbox/:id/read", (await inboxOf(admin))[0]);
    await sendWhatIsPending();
    expect(messages).toMatchObject([{ to: [{ address: viewer.email }] }]);
  });

  test("is tried again after the mail server refused it", async () => {
    const mailbox = await startMailbox();
    const { member, ask } = await startReview();
    await ask(member);
    mailbox.refusing = true;
    await sendWhatIsPending();
    mailbox.refusing = false;
    await sendWhatIsPending();
    expect(mailbox.messages).toHaveLength(1);
  });
});

describe("a webhook", () => {
  async function listen() {
    const hook = { received: [], status: 200, port: 0, url: "" };
    const server = createServer(async (request, response) => {
      hook.received.push(await json(request));
      response.writeHead(hook.status, { location: "/elsewhere" }).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    hook.port = server.address().port;
    hook.url = `http://127.0.0.1:${hook.port}/secret-path`;
    return hook;
  }
  const allowPrivate = (value) => vi.stubEnv("PLANROOM_WEBHOOK_ALLOW_PRIVATE", value);
  async function deliverWhatIsPending() {
    await fanOut();
    await db()
      .WebhookDelivery.where(all())
      .updateAndCount({ dueAt: new Date(0) });
    while ((await Promise.all([deliverWebhooks(), deliverWebhooks()])).includes(true));
  }

  test("hears of requests and decisions in Slack's form, with titles as mere text", async () => {
    allowPrivate("true");
    const hook = await listen();
    const { id, admin, member, ask, post } = await startReview("<!channel> & co");
    await admin.api("POST /webhooks", { url: hook.url });
    await ask(member);
    await deliverWhatIsPending();
    await post(member, "verdicts", { version: 1, verdict: "request-changes", note: "No" });
    await deliverWhatIsPending();

    const link = `/r/${id}|&lt;!channel&gt; &amp; co>`;
    expect(hook.received.map(({ text }) => text.replace(/http:\/\/[^/]+/, ""))).toEqual([
      `Olga asked Mina to review <${link}`,
      `The team requested changes to version 1 of <${link}`,
    ]);
    expect(JSON.stringify(await admin.api("GET /webhooks"))).not.toContain("secret-path");
  });

  test("hears nothing of a restricted review", async () => {
    allowPrivate("true");
    const hook = await listen();
    const { id, admin, owner, member, ask } = await startReview();
    await admin.api("POST /webhooks", { url: hook.url });
    await owner.api("PUT /reviews/:id/access", { id, restricted: true, userIds: [member.id] });
    await ask(member);
    await deliverWhatIsPending();
    expect(hook.received).toEqual([]);
  });

  test("follows no redirect, and is retried from the database by the next worker", async () => {
    allowPrivate("true");
    const hook = await listen();
    const { admin, member, ask } = await startReview();
    await admin.api("POST /webhooks", { url: hook.url });
    await ask(member);
    hook.status = 307;
    await deliverWhatIsPending();
    expect(hook.received).toHaveLength(1);
    expect((await admin.api("GET /webhooks")).webhooks[0].lastError).toBe("It answered 307.");

    hook.status = 200;
    await db()
      .WebhookDelivery.where(all())
      .updateAndCount({ dueAt: new Date(0) });
    onTestFinished(startNotifier());
    await vi.waitFor(async () => expect(await count(db().WebhookDelivery)).toBe(0), 20_000);
    expect(hook.received).toHaveLength(2);
  });

  test("may not reach a private address, checked when it is added and again when it is used", async () => {
    const hook = await listen();
    const { admin, member, ask } = await startReview();
    for (const host of ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
      await expect(
        admin.api("POST /webhooks", { url: `http://${host}:${hook.port}/` }),
      ).rejects.toThrow("private address");

    allowPrivate("true");
    await admin.api("POST /webhooks", { url: hook.url });
    allowPrivate("false");
    await ask(member);
    await deliverWhatIsPending();
    expect(hook.received).toEqual([]);
    expect((await admin.api("GET /webhooks")).webhooks[0].lastError).toContain("private address");
  });
});
