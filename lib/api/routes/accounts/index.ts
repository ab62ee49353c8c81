import { entryRoutes } from "./entry";
import { invitationRoutes } from "./invitations";
import { notificationRoutes } from "./notifications";
import { operatorRoutes } from "./operator";
import { profileRoutes } from "./profile";
import { sharingRoutes } from "./sharing";
import { tokenRoutes } from "./tokens";
import { workspaceRoutes } from "./workspace";

export const accountRoutes = {
  ...entryRoutes,
  ...profileRoutes,
  ...tokenRoutes,
  ...invitationRoutes,
  ...workspaceRoutes,
  ...sharingRoutes,
  ...notificationRoutes,
  ...operatorRoutes,
};
