import { z } from "zod";
import { route } from "@/lib/api/route";
import { ImageRef } from "@/lib/model/entry";
import { Id, PathText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { addAttachment, readAttachment } from "@/lib/reviews/interchange/attachments";
import { addReviewImage } from "@/lib/reviews/interchange/review-images";
import { supplyImage } from "@/lib/reviews/interchange/supply-image";
import { Done, OfReview, PathId } from "./fields";

export const imageRoutes = {
  "POST /reviews/:id/attachments": route({
    summary: "Upload a PNG, JPEG, GIF or WebP image, for a note or a reply to refer to",
    input: OfReview,
    output: z.object({ id: z.string() }),
    consumes: { type: "image/*", limit: LIMITS.imageBytes },
    statuses: [201],
    run: ({ id }, { actor, upload }) => addAttachment(actor, { id, data: new Uint8Array(upload!) }),
  }),

  "GET /reviews/:id/attachments/:attachment": route({
    summary: "Download an image",
    input: OfReview.extend({ attachment: PathId }),
    output: z.custom<Uint8Array>(),
    produces: "image/*",
    async run(input, { actor, reply }) {
      const { mediaType, data } = await readAttachment(actor, input);
      reply.headers.set("content-type", mediaType);
      reply.headers.set("cross-origin-resource-policy", "same-origin");
      return data;
    },
  }),

  "POST /reviews/:id/images": route({
    summary: "Put an uploaded image on the review as a whole",
    input: OfReview.extend({ attachment: Id, name: ImageRef.shape.name }),
    output: z.object({ id: z.string().describe("The entry's, for deleting it.") }),
    statuses: [201],
    run: (input, { actor }) => addReviewImage(actor, input),
  }),

  "POST /reviews/:id/supplied-images": route({
    summary: "Say which uploaded image an imported path stands for",
    input: OfReview.extend({ path: PathText, attachment: Id }),
    output: Done,
    async run(input, { actor }) {
      await supplyImage(actor, input);
      return {};
    },
  }),
};
