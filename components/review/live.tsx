import { type ReactNode, use } from "react";
import { SessionContext } from "./session";

/** For what needs the room. The server sends the page without it, so there is little to hydrate. */
export function Live({ children }: { children: ReactNode }): ReactNode {
  return use(SessionContext) && children;
}
