/** The limits that take minutes or gigabytes to reach, tried at a lower value. */
import { afterEach, expect, test, vi } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { useDatabase } from "./support/database";
import { png } from "./support/images";
import { createTeamReview, PLAN, problem } from "./support/reviews";

useDatabase();
afterEach(() => vi.restoreAllMocks());

test("a review's images are limited together", async () => {
  const [{ id, member }, body] = [await createTeamReview(), png()];
  vi.spyOn(LIMITS, "imageBytesPerReview", "get").mockReturnValue(2 * body.length);
  const upload = () => member.api("POST /reviews/:id/attachments", { id }, { body });
  await upload();
  await upload();
  await expect(upload()).rejects.toMatchObject(problem("too-large", /images have reached/));
});

test("a text that takes too long is refused, and the next one is taken", async () => {
  const { revise } = await createTeamReview();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.abort());
  await expect(revise(PLAN.repeat(2))).rejects.toMatchObject(problem("too-large", /60 seconds/));
  timeout.mockRestore();
  expect((await revise(PLAN.repeat(2))).version).toBe(2);
});
