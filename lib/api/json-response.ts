import { setImmediate } from "node:timers/promises";
import { PIECE_BYTES, SharedText } from "@/lib/runtime/shared-text";

/** A long `content` is encoded a piece at a time, so that live rooms get their turn in between. */
export function jsonResponse(
  output: unknown,
  init: { status: number; headers: Headers },
): Response {
  const content = (output as { content?: unknown } | null)?.content;
  if (!SharedText.is(content) || content.utf8.length <= PIECE_BYTES)
    return Response.json(output, init);

  const { content: _, ...rest } = output as Record<string, unknown>;
  const encoder = new TextEncoder();
  const pieces = content.pieces();
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const opening = JSON.stringify({ ...rest, content: "" }).slice(0, -'"}'.length);
      stream.enqueue(encoder.encode(opening));
    },
    async pull(stream) {
      await setImmediate();
      const { done, value } = pieces.next();
      stream.enqueue(encoder.encode(done ? '"}' : JSON.stringify(value).slice(1, -1)));
      if (done) stream.close();
    },
  });
  init.headers.set("content-type", "application/json");
  return new Response(body, init);
}
