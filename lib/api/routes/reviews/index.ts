import { decisionRoutes } from "./decisions";
import { recordRoutes } from "./record";
import { threadRoutes } from "./threads";
import { versionRoutes } from "./versions";

export const reviewRoutes = {
  ...versionRoutes,
  ...threadRoutes,
  ...decisionRoutes,
  ...recordRoutes,
};
