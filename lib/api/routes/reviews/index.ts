import { decisionRoutes } from "./decisions";
import { threadRoutes } from "./threads";
import { versionRoutes } from "./versions";

export const reviewRoutes = { ...versionRoutes, ...threadRoutes, ...decisionRoutes };
