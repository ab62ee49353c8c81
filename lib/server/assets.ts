import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const TYPES: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const COMPRESSORS = {
  // The top quality would keep the first visitor waiting for seconds.
  br: (bytes: Buffer) =>
    promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (bytes: Buffer) => promisify(gzip)(bytes),
};

/**
 * Serves the build's static files from memory, each compressed once. The function that it
 * returns says whether the request was for one of them.
 */
export function builtAssets(
  folder: string,
): (request: IncomingMessage, response: ServerResponse) => Promise<boolean> {
  const files = new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => extname(name) in TYPES)
      .map((name) => [`/_next/static/${name.replaceAll(sep, "/")}`, join(folder, name)]),
  );
  const compressed = new Map<string, Promise<Buffer>>();

  return async ({ url = "", method, headers }, response) => {
    const file = method === "GET" && files.get(url.split("?")[0]!);
    const accepted = headers["accept-encoding"]?.split(/\s*,\s*/);
    const encoding = (["br", "gzip"] as const).find((name) => accepted?.includes(name));
    if (!file || !encoding) return false;

    const body = await compressed.getOrInsertComputed(`${encoding} ${file}`, () =>
      readFile(file).then(COMPRESSORS[encoding]),
    );
    response.writeHead(200, {
      "content-type": TYPES[extname(file)],
      "content-encoding": encoding,
      "content-length": body.length,
      "cache-control": "public, max-age=31536000, immutable",
      "x-content-type-options": "nosniff",
      vary: "Accept-Encoding",
    });
    response.end(body);
    return true;
  };
}
