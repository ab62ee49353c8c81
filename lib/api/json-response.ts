import { setImmediate } from "node:timers/promises";

const PIECE_LENGTH = 500_000;

/** A long `content` is encoded a piece at a time, so that live rooms get their turn in between. */
export function jsonResponse(
  output: unknown,
  init: { status: number; headers: Headers },
): Response {
  const content = (output as { content?: unknown } | null)?.content;
  if (typeof content !== "string" || content.length <= PIECE_LENGTH)
    return Response.json(output, init);

  const { content: _, ...rest } = output as Record<string, unknown>;
  const encoder = new TextEncoder();
  let start = 0;
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const opening = JSON.stringify({ ...rest, content: "" }).slice(0, -'"}'.length);
      stream.enqueue(encoder.encode(opening));
    },
    async pull(stream) {
      await setImmediate();
      // The halves of a pair that is cut come out as escapes, which read back as the pair.
      const piece = JSON.stringify(content.slice(start, (start += PIECE_LENGTH))).slice(1, -1);
      const isLast = start >= content.length;
      stream.enqueue(encoder.encode(isLast ? `${piece}"}` : piece));
      if (isLast) stream.close();
    },
  });
  init.headers.set("content-type", "application/json");
  return new Response(body, init);
}
