import { expect, test } from "@playwright/test";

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
