import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { handOver } from "@/components/plan/html-handover";
import { ReviewPage } from "@/components/review/review-page";
import { reviewPath } from "@/components/review/links";
import { requireActor } from "@/lib/access/page-actor";
import { isProblem } from "@/lib/model/problem";
import { openReview } from "@/lib/reviews/open-review";

const Version = z.coerce.number().pipe(z.int32().min(1)).optional().catch(undefined);

/** A mangled parameter is ignored: the review still opens. */
const Query = z.object({
  v: Version,
  since: Version,
  thread: z.string().optional().catch(undefined),
  at: z
    .string()
    .regex(/^\d{1,9}-\d{1,9}$/)
    .optional()
    .catch(undefined),
});

interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, unknown>>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { id } = await params;
  const view = Query.parse(await searchParams);
  const actor = await requireActor(reviewPath(id, view), id);
  const { document, ...opened } = await openReview(actor, id, {
    version: view.v,
    since: view.since,
  }).catch((error: unknown) => {
    throw isProblem(error) && error.code === "not-found" ? notFound() : error;
  });
  const body = document.kind === "plan" ? { ...document, html: handOver(document.html) } : document;
  return <ReviewPage opened={opened} body={body} view={view} />;
}
