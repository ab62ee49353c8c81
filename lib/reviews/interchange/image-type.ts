import { imageSize } from "image-size";
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

/** Raster formats only: an SVG can hold a script. */
const SIGNATURES: [mediaType: string, opening: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

/** Judges by content alone, and refuses what a browser could not safely show. */
export function imageTypeOf(data: Uint8Array): string {
  // Checked first, so that none of the library's other parsers ever sees a user's bytes.
  const opening = Buffer.from(data.subarray(0, 12)).toString("hex");
  const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(opening)) ?? [];
  if (!mediaType) throw new Problem("invalid", "This file is not a PNG, JPEG, GIF or WebP image.");

  const { width, height } = measure(data);
  if (width * height > LIMITS.imagePixels) {
    throw new Problem(
      "too-large",
      `This image is ${width} × ${height} pixels. The limit is ${LIMITS.imagePixels / 1e6} megapixels.`,
    );
  }
  return mediaType;
}

function measure(data: Uint8Array): { width: number; height: number } {
  try {
    const size = imageSize(data);
    if (size.width > 0 && size.height > 0) return size;
  } catch {
    // Told below.
  }
  throw new Problem("invalid", "This image is damaged: its size cannot be read.");
}
