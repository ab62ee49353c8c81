import type { ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { Notice } from "../ui/notice";

export function ReachWarning({ reach }: { reach?: OutputOf<"GET /me">["reach"] }): ReactNode {
  if (reach === "loopback")
    return (
      <Notice tone="warning">
        Teammates cannot reach this server yet: it listens only on this machine. Restart it with{" "}
        <code>HOST=0.0.0.0</code> and with <code>PLANROOM_URL</code> set to the address that they
        will use.
      </Notice>
    );
  if (reach === "local-link")
    return (
      <Notice tone="warning">
        Links made here work only on this machine. Open Planroom at its network address, or restart
        it with <code>PLANROOM_URL</code> set to that address.
      </Notice>
    );
  return null;
}
