import { runNextAuth } from "@/lib/access/accounts/next-auth";
import { admit } from "@/lib/api/admit";
import { problemResponse } from "@/lib/api/errors";
import { readBody } from "@/lib/api/read-input";
import { LIMITS } from "@/lib/model/limits";

export const dynamic = "force-dynamic";

async function handle(request: Request): Promise<Response> {
  try {
    await admit(request);
    return await runNextAuth(request, await readBody(request, LIMITS.commentBytes));
  } catch (error) {
    return problemResponse(error);
  }
}

export { handle as GET, handle as POST };
