import { openDatabase } from "@/lib/db/open";
import { addMember, createTeam } from "@/test/support/people";
import type { Storage } from "@/test/support/storage";

/** Members of one workspace, each with a token, in a database that no server has open yet. */
export async function seedMembers(storage: Storage, count: number) {
  const close = await openDatabase(storage.env);
  const { workspaceId } = await createTeam();
  const members = [];
  while (members.length < count) {
    const { id, token, headers, browser } = await addMember(
      workspaceId,
      `Member ${members.length + 1}`,
    );
    members.push({ id, token, headers, signedIn: (await browser()).headers });
  }
  await close();
  return members;
}
