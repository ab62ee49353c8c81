import { signOut } from "next-auth/react";
import { clearOfflineCopies, hasUnsavedNotes } from "@/lib/sync/client/offline-copies";
import { DRAFT_PREFIX } from "../threads/draft-prefix";

function draftKeys(): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
}

export async function wouldLoseText(): Promise<boolean> {
  return draftKeys().length > 0 || (await hasUnsavedNotes());
}

/** Leaves nothing of the user's in this browser. */
export async function signOutHere(): Promise<void> {
  await signOut({ redirect: false, redirectTo: "/login" });
  await clearOfflineCopies();
  for (const key of draftKeys()) localStorage.removeItem(key);
  location.assign("/login");
}
