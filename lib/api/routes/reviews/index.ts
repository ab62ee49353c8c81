import { codeRoutes } from "./code";
import { decisionRoutes } from "./decisions";
import { interchangeRoutes } from "./interchange";
import { recordRoutes } from "./record";
import { threadRoutes } from "./threads";
import { versionRoutes } from "./versions";

export const reviewRoutes = {
  ...versionRoutes,
  ...threadRoutes,
  ...decisionRoutes,
  ...interchangeRoutes,
  ...codeRoutes,
  ...recordRoutes,
};
