/** The commands that change access, against sockets that are already open. */
import { expect, test } from "vitest";
import { readEntries } from "@/lib/sync/entries";
import { addGuest } from "@/test/support/people";
import { message, until } from "@/test/sync/clients";
import { note, texts } from "@/test/sync/entries";
import { useRooms } from "@/test/sync/rooms";

const rooms = useRooms();

test("a member who becomes a viewer can no longer write", async () => {
  const { admin, member } = rooms.team;
  const { socket, signals, outcome } = await rooms.socket(member);
  const { doc, root, provider } = await rooms.script(member);
  provider.disconnect();
  doc.on("update", (update) => socket.send(message(0, 2, update)));
  const write = (entry) => root.set(`${member.id}/${entry.id}`, entry);
  write(note(member.id, "As a member"));
  expect(await outcome()).toBe("saved");

  await admin.api("PATCH /members/:id", { id: member.id, role: "viewer" });
  await expect.poll(() => signals.map(({ type }) => type)).toContain("review-changed");
  write(note(member.id, "As a viewer"));
  expect(await outcome()).toBe(4403);
  expect(Object.values(texts(await readEntries(rooms.reviewId)))).toEqual(["As a member"]);
});

test("removing, restricting and revoking each shut out only whom they concern", async () => {
  const { admin, member, owner, viewer } = rooms.team;
  const id = rooms.reviewId;
  const guest = await addGuest(id);
  const bystander = await rooms.tab(owner);
  const restriction = { id, restricted: true, userIds: [admin.id] };
  const acts = [
    [member, () => admin.api("DELETE /members/:id", { id: member.id })],
    [viewer, () => owner.api("PUT /reviews/:id/access", restriction)],
    [
      guest,
      () => owner.api("DELETE /reviews/:id/guest-links/:linkId", { id, linkId: guest.linkId }),
    ],
    [admin, () => admin.api("DELETE /tokens/:id", admin.actor.credential)],
  ];
  for (const [person, act] of acts) {
    const tab = await rooms.tab(person);
    await act();
    await until(tab.status, (status) => status === "shut-out");
  }
  expect(bystander.status.get()).toBe("saved");
});
