import { accountRoutes } from "./accounts";
import { reviewRoutes } from "./reviews";

/** The whole HTTP API, keyed like "POST /reviews/:id/versions". Pages and the CLI call it too. */
export const routes = { ...reviewRoutes, ...accountRoutes };

export type Routes = typeof routes;
