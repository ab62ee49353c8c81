import { expect, test, vi } from "vitest";
import { cached, cachedEach, forgetReview } from "./cache";

const upper = () => vi.fn(async (words) => words.map((word) => word.toUpperCase()));

test("callers who overlap share the work, and only missing items are computed", async () => {
  const [review, compute] = [{ id: "shared", erasures: 0 }, upper()];
  const results = await Promise.all([
    cachedEach(review, ["a", "b"], String, compute),
    cachedEach(review, ["b", "c", "c"], String, compute),
  ]);
  expect(results.map((words) => words.join(""))).toEqual(["AB", "BCC"]);
  expect(compute.mock.calls).toEqual([[["a", "b"]], [["c"]]]);
});

test("an erasure hides what was cached, with or without word of it", async () => {
  const read = (erasures, text) => cached({ id: "erased", erasures }, "text", async () => text);
  await read(0, "secret");
  expect(await read(0, "unused")).toBe("secret");
  expect(await read(1, "")).toBe("");
  forgetReview("erased");
  expect(await read(0, "read again")).toBe("read again");
});

test("a failure is not kept, and old values make room for new ones", async () => {
  const read = (name, compute) => cached({ id: "bounded", erasures: 0 }, name, compute);
  await expect(read("first", () => Promise.reject(new Error("away")))).rejects.toThrow("away");
  expect(await read("first", async () => "kept")).toBe("kept");
  const large = "x".repeat(10_000_000);
  for (let count = 0; count < 7; count++) await read(`large-${count}`, async () => ({ large }));
  expect(await read("first", async () => "evicted")).toBe("evicted");
});
