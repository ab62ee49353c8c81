import { Users } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountMenu } from "@/components/account/account-menu";
import { Home } from "@/components/home/home";
import { InboxButton } from "@/components/inbox/inbox-button";
import { HashImport } from "@/components/interchange/hash-import";
import { EmptyState } from "@/components/ui/empty-state";
import { TopBar } from "@/components/ui/top-bar";
import type { Actor } from "@/lib/access/actor";
import { requireUser } from "@/lib/access/page-actor";
import { getFacets } from "@/lib/reviews/record/facets";
import { ListQuery } from "@/lib/reviews/record/list-query";
import { listReviews } from "@/lib/reviews/record/list-reviews";
import { getOverview } from "@/lib/reviews/record/overview";

export const metadata: Metadata = { title: "Reviews · Planroom" };

type Params = Record<string, string | string[] | undefined>;

export default async function HomePage(props: {
  searchParams: Promise<Params>;
}): Promise<ReactNode> {
  const params = await props.searchParams;
  const actor = await requireUser("/");
  return (
    <>
      <TopBar>
        <h1 className="mr-auto font-semibold">Reviews</h1>
        <InboxButton />
        <AccountMenu />
      </TopBar>
      <main className="mx-auto flex max-w-4xl flex-col gap-7 px-3 pt-5 pb-16 sm:px-6 sm:pt-8">
        {actor.workspaceId ? (
          <Workspace actor={actor} params={params} />
        ) : (
          <EmptyState icon={Users} title="You are in no workspace">
            Ask a workspace’s admin for an invitation link.
          </EmptyState>
        )}
      </main>
      <HashImport />
    </>
  );
}

async function Workspace({ actor, params }: { actor: Actor; params: Params }): Promise<ReactNode> {
  const filters = ListQuery.omit({ limit: true, files: true }).catch({}).parse(params);
  // With no origin, links are relative.
  const [list, overview, facets] = await Promise.all([
    listReviews(actor, { ...filters, files: false }, ""),
    getOverview(actor, ""),
    getFacets(actor),
  ]);
  return <Home initial={{ filters, list, overview, facets }} />;
}
