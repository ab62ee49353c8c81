import { randomBytes } from "node:crypto";
import { constants, deflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { dataOf, fixture, hashFixtures, linkTo } from "@/test/support/share-links";
import { looksLikeLink } from "./find-link";
import { encodeLink, readLink } from "./link";

const { url, payload } = fixture("ui-inline-formatting");
const data = url.split("#")[1];
const wrap = (text, end = "\n", width = 72) =>
  text.match(new RegExp(`.{1,${width}}`, "g")).join(end);

test.each(hashFixtures)("$name gives its payload, and survives encoding", (link) => {
  expect(readLink(link.url).payload).toEqual(link.payload);
  expect(readLink(encodeLink(link.payload, "http://host/")).payload).toEqual(link.payload);
  expect(looksLikeLink(link.url)).toBe(true);
});

test.each(
  Object.entries({
    "in angle brackets": `<${url}>`,
    "in quotes": `“${url}”`,
    "in backticks": `\`${url}\``,
    "in a Markdown link": `[my notes](${url})`,
    "labelled with its own beginning": `[${url.slice(0, 70)}…](${url})`,
    "as Slack writes it": `<${url}|share.plannotator.ai>`,
    "in a sentence": `Re PR #482 (see #some-very-long-channel-name): ${url} has my notes, thanks`,
    "in a Korean sentence": `검토 의견은 ${url}입니다`,
    "with a full stop": `${url}.`,
    "with padding": `${url}==`,
    "with a callback": `${url}?cb=https%3A%2F%2Fbot.test%2Fp%2Fabcdefgh&ct=token`,
    wrapped: `${wrap(url)}\nThanks`,
    "wrapped narrowly": wrap(url, "\n", 15),
    "wrapped with CRLF and indented": wrap(url, "\r\n    "),
    "wrapped in a quoted reply": `> ${wrap(url, "\n> > ")}`,
    "wrapped, then pasted into one line": wrap(url, " "),
    "with invisible breaks": wrap(url, "\u200B\u00AD"),
    "with Markdown escapes": url.replace(/[_-]/g, "\\$&"),
    "percent-encoded": encodeURIComponent(url),
    "behind a redirector": `https://safe.test/?url=${encodeURIComponent(encodeURIComponent(url))}&x=1`,
    "with encoded line breaks": wrap(url, "%0A"),
    "as bare data": ` ${data}\n`,
    "as bare data, quoted and wrapped": `"${wrap(data)}"`,
    "as a fragment": `#${data}`,
    "in a code block": `\`\`\`\n${url}\n\`\`\``,
    "as JSON in a code block": `\`\`\`json\n${JSON.stringify(payload)}\n\`\`\`\n`,
    "as a file": JSON.stringify(payload, null, 2),
    "as a file with a BOM and CRLF": `\uFEFF${JSON.stringify(payload, null, 2).replaceAll("\n", "\r\n")}`,
  }),
)("a link %s", (_name, pasted) => {
  expect(readLink(pasted).payload).toEqual(payload);
  expect(looksLikeLink(pasted)).toBe(true);
});

describe("a short link", () => {
  const short = fixture("short-link").url;
  const [, key, paste] = /key=(.*)&paste=(.*)/.exec(short);

  test.each([
    short,
    `See <${short}>, please.`,
    `[notes](${short.replace("&", "&amp;")})`,
    encodeURIComponent(short),
    ...[7, 16, 34, 39, 42, 72].map((width) => `${wrap(short, "\n", width)}\nThanks`),
  ])("form %#", (pasted) => {
    expect(readLink(pasted)).toEqual({ kind: "short", id: "Ab3dE6gH", key, paste });
    expect(looksLikeLink(pasted)).toBe(true);
  });

  test("needs neither key nor service", () => {
    expect(readLink("https://x.test/p/Ab3dE6gH.\nThanks")).toEqual({
      kind: "short",
      id: "Ab3dE6gH",
    });
  });
});

test.each([
  `# Plan\n\nFollows on from ${url}.`,
  `${"Many words come before the link. ".repeat(20)}${url}`,
  "Read https://x.test/docs/#a-rather-long-heading-anchor-2 first",
  "Rename parseMarkdownToBlocks2Quickly and test it",
  "See https://shop.test/p/widget99 for the layout",
  '{"name": "not a payload"}',
])("text %# is a plan", (text) => {
  expect(looksLikeLink(text)).toBe(false);
});

describe("a refusal names the cause", () => {
  test("wherever the link was cut", () => {
    for (let end = url.indexOf("#") + 1; end < url.length - 1; end++) {
      expect(() => readLink(url.slice(0, end))).toThrow(/is cut short/);
    }
  });

  test.each([
    [url.slice(0, 200) + url.slice(260), /corrupt/],
    [
      `https://x.test/#${deflateRawSync("not JSON, though it inflates").toString("base64url")}`,
      /corrupt/,
    ],
    [linkTo({ a: [], note: "there is no plan here" }), /holds no plan/],
    [
      linkTo({
        p: "x",
        a: [
          ["C", "x", "y", null],
          ["C", 7],
        ],
      }),
      /annotation 2/,
    ],
    [linkTo({ p: "", a: [], h: "<h1>Hi</h1>", r: "html" }), /HTML page/],
    [linkTo({ p: "x", a: Array(20_001).fill(["G", "x"]) }), /20,001 annotations.*20,000/],
    ["https://room.plannotator.ai/c/abcDEF123456#key=abcdefghijklmnopqrstuvwxyz", /room/],
    ["https://share.plannotator.ai/?share=abc123", /room/],
    ["Hello there", /not a share link/],
    ["https://example.com/docs/a-page-with-quite-a-long-name", /not a share link/],
    ['{"p": "# Plan", "a": [', /cut short or corrupt/],
  ])("case %#", (pasted, message) => {
    expect(() => readLink(pasted)).toThrow(message);
  });

  test("for input made to fill memory", () => {
    expect(() => readLink("a ".repeat(2e7))).toThrow(/not a share link/);
    expect(() => readLink(`{"z":${"[".repeat(2e6)}`)).toThrow(/more lists/);
    expect(readLink(JSON.stringify({ p: '"[{'.repeat(1e6) })).payload.a).toEqual([]);
    const images = Array(21).fill("/a.png");
    expect(() => readLink(linkTo({ p: "x", a: [["G", "x", null, images]] }))).toThrow(
      /21 images on one/,
    );
  });

  test("for a link that would inflate to 4 GiB", () => {
    const mebibyte = deflateRawSync(Buffer.alloc(2 ** 20, 32), {
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    const bomb = Buffer.concat([...Array(4096).fill(mebibyte), deflateRawSync("")]);
    expect(() => readLink(`https://x.test/#${bomb.toString("base64url")}`)).toThrow(
      /limit of 32 MiB/,
    );
  });
});

test("a link of megabytes is read whole", () => {
  const large = { p: randomBytes(2e6).toString("hex"), a: [] };
  expect(readLink(`<${linkTo(large)}>`).payload).toEqual(large);
});

test("unknown keys and extra slots are kept, and `a` may be missing", () => {
  const odd = { p: "x", a: [["G", "hi", null, null, "later"]], z: 1 };
  expect(readLink(linkTo(odd)).payload).toEqual(odd);
  expect(readLink(`#${dataOf({ p: "# A plan of its own" })}`).payload.a).toEqual([]);
});
