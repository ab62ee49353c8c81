import { expect } from "@playwright/test";
import { test } from "./support/review";

test("pages are compressed, and their assets are compressed and cached for good", async ({
  request,
}) => {
  const page = await request.get("/no-such-page");
  expect(page.headers()["content-encoding"]).toBe("br");
  const [stylesheet] = (await page.text()).match(/\/_next\/static\/[^"]+\.css/)!;
  const asset = await request.get(stylesheet);
  expect(asset.headers()).toMatchObject({
    "content-encoding": "br",
    "content-type": expect.stringContaining("text/css"),
    "cache-control": expect.stringContaining("immutable"),
  });
});

test("a review's first scripts ask to be compiled off the main thread", async ({ page, api }) => {
  const { id } = await api("POST /reviews", { content: "# Plan" });
  const html = await (await page.request.get(`/r/${id}`)).text();
  const scripts = [...html.matchAll(/<script src="([^"]+)"/g)].map(([, path]) => path);
  expect(scripts.length).toBeGreaterThan(3);
  for (const path of scripts)
    expect(await (await page.request.get(path)).text()).toMatch(
      /^\/\/# allFunctionsCalledOnLoad\n/,
    );
});
