import type { ApiClient } from "@/lib/api/client";

/** One red pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);

export const SAMPLE_VERSIONS = [
  "\uFEFF# Cache plan\r\n\r\nKeep pages for an hour. 한글 😀 \\ \u2028 'quoted'\r\n",
  "# Cache plan\n\nFirst, measure.\n\nKeep pages for an hour.\n",
];

export async function addNoteWithImage(api: ApiClient, id: string, originalText: string) {
  const upload = await api("POST /reviews/:id/attachments", { id }, { body: PNG });
  const images = [{ path: "chart.png", name: "chart", attachment: upload.id }];
  const { annotations } = await api("POST /reviews/:id/annotations", {
    id,
    annotations: [{ type: "COMMENT", originalText, text: "Why so long?", images }],
  });
  return annotations[0]!.id;
}

/** A review with some of everything: versions, a thread, an image, a verdict and a decision. */
export async function addSampleReview(api: ApiClient) {
  const { id } = await api("POST /reviews", { content: SAMPLE_VERSIONS[0] });
  const threadId = await addNoteWithImage(api, id, "an hour");
  await api("POST /reviews/:id/annotations/:threadId/replies", { id, threadId, text: "Agreed." });
  await api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "request-changes" });
  await api("POST /reviews/:id/versions", { id, content: SAMPLE_VERSIONS[1]! });
  return id;
}
