/** All of a browser's tabs have one workspace open. */
import { api } from "@/lib/api/client";

const CHANNEL = "planroom:workspace";

export async function openWorkspace(id: string): Promise<void> {
  await api("POST /workspaces/:id/open", { id });
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/** Fires in every tab, the one that switched included. */
export function onWorkspaceSwitch(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = listener;
  return () => channel.close();
}
