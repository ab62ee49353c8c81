/** The real server less its pages, for tests that need no build of them. */
import { serve } from "@/lib/server/serve";

await serve(async () => ({
  handle: async (_request, response) => void response.writeHead(404).end(),
  upgrade: (_request, socket) => socket.destroy(),
}));
